// taxi lab
#include <stdio.h>

int main()
{
    double distance, cost, surcharge, bagFee;
    int hour, numBags;

    printf("Distance in km: ");
    scanf("%lf", &distance);
    printf("Hour of pickup (0-23): ");
    scanf("%d", &hour);
    printf("Number of bags: ");
    scanf("%d", &numBags);

    if (distance <= 0 || numBags < 0 || hour < 0 || hour > 23) {
        printf("Invalid trip.\n");
        return 0;
    }
    if (distance <= 2) {
        cost = 3.5;
    } else if (distance <= 10) {
        cost = 3.5 + (distance - 2) * 1.8;
    } else {
        cost = 3.5 + (8 * 1.8 + (distance - 10) * 1.2);
    }
    surcharge = 0;
    if (hour > 22 || hour < 6) {
        surcharge = cost * 0.25;
    }
    bagFee = 0;
    if (numBags > 1) {
        bagFee = (numBags - 1) * 0.75;
    }
    printf("\n--- RECEIPT ---\n");
    printf("Distance fare:   %7.2f\n", cost);
    printf("Night surcharge: %7.2f\n", surcharge);
    printf("Luggage:         %7.2f\n", bagFee);
    printf("Total:           %7.2f\n", cost + surcharge + bagFee);
    return 0;
}
