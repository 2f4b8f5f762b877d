#include <stdio.h>

int coins(int cents)
{
    return cents / 10 + cents % 10;
}

int main(void)
{
    int price

    printf("Price: ");
    while (scanf("%d", &price) == 1 && price > 100) {
        printf("That is too dear.\nPrice: ");
    }
    printf("Change: %d\nCoins: %d\n", 100 - price, coins(100 - price));
    return 0;
}
