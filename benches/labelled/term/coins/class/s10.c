#include <stdio.h>

void show(int n, char one[], char more[]) {
    if (n == 1) {
        printf("1 %s\n", one);
    } else if (n != 0) {
        printf("%d %s\n", n, more);
    }
}

int main() {
    int price, paid;
    printf("Price in cents: ");
    scanf("%d", &price);
    printf("Paid in cents: ");
    scanf("%d", &paid);
    if (price > paid) {
        printf("Not enough money.\n");
    } else if (price == paid) {
        printf("No change due.\n");
    } else {
        int diff = paid - price;
        printf("Change: $%d.%d\n", diff / 100, diff % 100);
        int rest = diff % 25;
        show(diff / 25, "quarter", "quarters");
        show(rest / 10, "dime", "dimes");
        show(rest % 10 / 5, "nickel", "nickels");
        show(rest % 5, "penny", "pennies");
        printf("Total: ");
        show(diff / 25 + rest / 10 + rest % 10 / 5 + rest % 5, "coin", "coins");
    }
    return 0;
}
