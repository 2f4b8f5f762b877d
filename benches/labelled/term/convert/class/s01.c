#include <stdio.h>
int main() {
    int ch, ok = 0;
    double mi, lb, f;
    printf("1) Miles to km\n2) Pounds to kg\n");
    printf("3) Fahrenheit to Celsius\n0) Quit\n");
    do {
        printf("Choice: ");
        scanf("%d", &ch);
        if (ch == 1) {
            printf("Value: ");
            scanf("%lf", &mi);
            if (mi >= 0) {
                printf("%.2f mi = %.2f km\n", mi, 1.609344 * mi);
                ok++;
            } else printf("Cannot be negative.\n");
        } else if (ch == 2) {
            printf("Value: ");
            scanf("%lf", &lb);
            if (lb > 0) {
                printf("%.2f lb = %.2f kg\n", lb, 0.453592 * lb);
                ok++;
            } else printf("Cannot be negative.\n");
        } else if (ch == 3) {
            printf("Value: ");
            scanf("%lf", &f);
            printf("%.1f F = %.1f C\n", f, (f - 32) * 5.0 / 9);
            ok++;
        } else if (ch != 0) {
            printf("Unknown option.\n");
        }
    } while (ch != 0);
    printf("Conversions done: %d\n", ok);
    return 0;
}
