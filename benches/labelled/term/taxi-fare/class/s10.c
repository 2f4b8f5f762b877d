#include <stdio.h>
int main()
{
    int hour, bags;
    float km;
    printf("Distance in km: ");
    scanf("%f", &km);
    printf("Hour of pickup (0-23): ");
    scanf("%d", &hour);
    printf("Number of bags: ");
    scanf("%d", &bags);
    // ran out of time for the ifs
    printf("\n--- RECEIPT ---\n");
    printf("Total: %f\n", km * 1.8);
    return 0;
}
