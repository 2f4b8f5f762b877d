#include <stdio.h>
#define KM_PER_MILE 1.609344
#define KG_PER_POUND 0.453592

int main(void)
{
    int selection, finished = 0;
    double amount;
    printf("Welcome to my metric helper!\n");
    printf("Press 1 for distance\nPress 2 for weight\n");
    printf("Press 3 for temperature\nPress 0 to leave\n");
    while (1) {
        printf("What would you like? ");
        scanf("%d", &selection);
        if (selection == 0) {
            printf("You converted %d things today.\n", finished);
            return 0;
        } else if (selection > 3 || selection < 0) {
            printf("That is not on the menu.\n");
        } else {
            printf("How much? ");
            scanf("%lf", &amount);
            if (selection < 3 && amount < 0) {
                printf("Amounts below zero make no sense here.\n");
            } else {
                finished++;
                if (selection == 1)
                    printf("%.2f miles is %.2f kilometres\n", amount, amount * KM_PER_MILE);
                if (selection == 2)
                    printf("%.2f pounds is %.2f kilograms\n", amount, amount * KG_PER_POUND);
                if (selection == 3)
                    printf("%.1f Fahrenheit is %.1f Celsius\n", amount, (amount - 32) * 5 / 9);
            }
        }
    }
}
