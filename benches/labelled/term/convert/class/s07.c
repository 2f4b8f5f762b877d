#include <stdio.h>
int main()
{
    int option, counter = 0;
    double number, result;
    printf("1) Miles to km\n");
    printf("2) Pounds to kg\n");
    printf("3) Fahrenheit to Celsius\n");
    printf("0) Quit\n");
    printf("Choice: ");
    scanf("%d", &option);
    while (option != 0)
    {
        if (option >= 1 && option <= 3)
        {
            printf("Value: ");
            scanf("%lf", &number);
            if (number < 0)
                printf("Cannot be negative.\n");
            else
            {
                switch (option)
                {
                case 1:
                    result = number * 1.609344;
                    printf("%.2f mi = %.2f km\n", number, result);
                    break;
                case 2:
                    result = number * 0.453592;
                    printf("%.2f lb = %.2f kg\n", number, result);
                    break;
                case 3:
                    result = (number - 32) * 5 / 9;
                    printf("%.1f F = %.1f C\n", number, result);
                }
                counter++;
            }
        }
        else
            printf("Unknown option.\n");
        printf("Choice: ");
        scanf("%d", &option);
    }
    printf("Conversions done: %d\n", counter);
    return 0;
}
