#include <stdio.h>

typedef struct {
    char *title, *from, *to;
    double shift, times, over;
    int places;
} Unit;

Unit units[] = {
    {"Miles to km", "mi", "km", 0, 1.609344, 1, 2},
    {"Pounds to kg", "lb", "kg", 0, 0.453592, 1, 2},
    {"Fahrenheit to Celsius", "F", "C", 32, 5, 9, 1},
};

int main(void) {
    int pick, total = 0;
    for (int i = 0; i < 3; i++) printf("%d) %s\n", i + 1, units[i].title);
    printf("0) Quit\nChoice: ");
    while (scanf("%d", &pick) == 1 && pick) {
        if (pick > 0 && pick < 4) {
            Unit u = units[pick - 1];
            double v;
            printf("Value: ");
            scanf("%lf", &v);
            if (v >= 0 || u.shift > 0) {
                double r = (v - u.shift) * u.times / u.over;
                printf("%.*f %s = %.*f %s\n", u.places, v, u.from, u.places, r, u.to);
                total++;
            } else puts("Cannot be negative.");
        } else puts("Unknown option.");
        printf("Choice: ");
    }
    printf("Conversions done: %d\n", total);
    return 0;
}
