#include <stdio.h>

double km, price, night_fee, bag_fee, total;
int pickup, bag_count;

void ask(void)
{
    printf("Distance in km: ");
    scanf("%lf", &km);
    printf("Hour of pickup (0-23): ");
    scanf("%d", &pickup);
    printf("Number of bags: ");
    scanf("%d", &bag_count);
}

void work_out(void)
{
    price = 3.50;
    if (km > 2) price += ((km < 10 ? km : 10) - 2) * 1.80;
    if (km > 10) price += (km - 10) * 1.20;
    if (pickup >= 22 || pickup <= 5) night_fee = price * 25 / 100;
    if (bag_count > 1) bag_fee = bag_count * 0.75 - 0.75;
    total = price + bag_fee;
}

int main(void)
{
    ask();
    if (km <= 0 || pickup < 0 || pickup > 23 || bag_count < 0) {
        printf("Invalid trip.\n");
        return 0;
    }
    work_out();
    printf("\n--- RECEIPT ---\n");
    printf("Distance fare:   %7.2f\n", price);
    printf("Night surcharge: %7.2f\n", night_fee);
    printf("Luggage:         %7.2f\n", bag_fee);
    printf("Total:           %7.2f\n", total);
    return 0;
}
