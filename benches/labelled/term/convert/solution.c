/* Unit converter. The menu is shown once; distances and weights may not be negative. */
#include <stdio.h>

int main(void)
{
    int choice, done = 0;
    double x;

    printf("1) Miles to km\n2) Pounds to kg\n3) Fahrenheit to Celsius\n0) Quit\n");
    for (;;) {
        printf("Choice: ");
        if (scanf("%d", &choice) != 1 || choice == 0)
            break;
        if (choice < 1 || choice > 3) {
            printf("Unknown option.\n");
            continue;
        }
        printf("Value: ");
        if (scanf("%lf", &x) != 1)
            return 1;
        if (choice != 3 && x < 0) {
            printf("Cannot be negative.\n");
            continue;
        }
        if (choice == 1)
            printf("%.2f mi = %.2f km\n", x, x * 1.609344);
        else if (choice == 2)
            printf("%.2f lb = %.2f kg\n", x, x * 0.453592);
        else
            printf("%.1f F = %.1f C\n", x, (x - 32) * 5 / 9);
        done++;
    }
    printf("Conversions done: %d\n", done);
    return 0;
}
