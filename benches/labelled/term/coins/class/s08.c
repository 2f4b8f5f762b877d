#include <stdio.h>
int main()
{
    int item, money, change;
    int quarters = 0, dimes = 0, nickels = 0, total;
    printf("Price in cents: ");
    scanf("%d", &item);
    printf("Paid in cents: ");
    scanf("%d", &money);
    change = money - item;
    if (change == 0)
        printf("No change due.\n");
    if (change < 0)
        printf("Not enough money.\n");
    if (change <= 0)
        return 0;
    printf("Change: $%.2f\n", change / 100.0);
    while (change >= 25)
    {
        change = change - 25;
        quarters++;
    }
    while (change > 10)
    {
        change = change - 10;
        dimes++;
    }
    while (change >= 5)
    {
        change = change - 5;
        nickels++;
    }
    total = quarters + dimes + nickels + change;
    if (quarters > 0)
        printf("%d %s\n", quarters, quarters > 1 ? "quarters" : "quarter");
    if (dimes > 0)
        printf("%d %s\n", dimes, dimes > 1 ? "dimes" : "dime");
    if (nickels > 0)
        printf("%d %s\n", nickels, nickels > 1 ? "nickels" : "nickel");
    if (change > 0)
        printf("%d %s\n", change, change > 1 ? "pennies" : "penny");
    printf("Total: %d %s\n", total, total > 1 ? "coins" : "coin");
    return 0;
}
