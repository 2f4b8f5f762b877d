/* Taxi receipt. 3.50 covers the first 2 km, then 1.80 a km up to 10 km and 1.20 a km beyond.
   From 22:00 to 05:59 the distance fare is 25% dearer.
   The first bag is free; each other bag costs 0.75. */
#include <stdio.h>

int main(void)
{
    double km;
    int hour, bags;

    printf("Distance in km: ");
    scanf("%lf", &km);
    printf("Hour of pickup (0-23): ");
    scanf("%d", &hour);
    printf("Number of bags: ");
    scanf("%d", &bags);
    if (km <= 0 || hour < 0 || hour > 23 || bags < 0) {
        printf("Invalid trip.\n");
        return 0;
    }

    double fare = 3.50;
    if (km > 10)
        fare += 8 * 1.80 + (km - 10) * 1.20;
    else if (km > 2)
        fare += (km - 2) * 1.80;
    double night = (hour >= 22 || hour < 6) ? fare * 0.25 : 0;
    double luggage = bags > 1 ? (bags - 1) * 0.75 : 0;

    printf("\n--- RECEIPT ---\n");
    printf("Distance fare:   %7.2f\n", fare);
    printf("Night surcharge: %7.2f\n", night);
    printf("Luggage:         %7.2f\n", luggage);
    printf("Total:           %7.2f\n", fare + night + luggage);
    return 0;
}
