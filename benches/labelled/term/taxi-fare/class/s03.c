#include <stdio.h>

int main(void)
{
    double journey, ride = 3.5, late = 0.0, boot = 0.0;
    int clock, items;

    printf("Welcome to the cab calculator!\n");
    printf("How far are you going? ");
    scanf("%lf", &journey);
    printf("What time do you leave? ");
    scanf("%d", &clock);
    printf("How many suitcases? ");
    scanf("%d", &items);

    if (!(journey > 0 && clock >= 0 && clock <= 23 && items >= 0))
    {
        printf("Sorry, those details do not make sense.\n");
        return 0;
    }
    if (journey > 2 && journey <= 10)
        ride += 1.8 * (journey - 2);
    if (journey > 10)
        ride += 1.8 * 8 + 1.2 * (journey - 10);
    if (clock < 6 || clock > 21)
        late = ride * 0.25;
    if (items > 0)
        boot = (items - 1) * 0.75;

    printf("Here is your bill\n");
    printf("The ride costs $%.2f\n", ride);
    printf("Late hours add $%.2f\n", late);
    printf("Suitcases add $%.2f\n", boot);
    printf("Please pay $%.2f\n", ride + late + boot);
    return 0;
}
