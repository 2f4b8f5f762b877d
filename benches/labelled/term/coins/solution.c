/* Change in the fewest US coins. Amounts are in cents; unused coins are not listed. */
#include <stdio.h>

int main(void)
{
    const int value[] = {25, 10, 5, 1};
    const char *one[] = {"quarter", "dime", "nickel", "penny"};
    const char *many[] = {"quarters", "dimes", "nickels", "pennies"};
    int price, paid, coins = 0;

    printf("Price in cents: ");
    if (scanf("%d", &price) != 1)
        return 1;
    printf("Paid in cents: ");
    if (scanf("%d", &paid) != 1)
        return 1;

    int change = paid - price;
    if (change < 0) {
        printf("Not enough money.\n");
        return 0;
    }
    if (change == 0) {
        printf("No change due.\n");
        return 0;
    }
    printf("Change: $%d.%02d\n", change / 100, change % 100);
    for (int i = 0; i < 4; i++) {
        int n = change / value[i];
        change %= value[i];
        coins += n;
        if (n > 0)
            printf("%d %s\n", n, n == 1 ? one[i] : many[i]);
    }
    printf("Total: %d %s\n", coins, coins == 1 ? "coin" : "coins");
    return 0;
}
