#include <stdio.h>
int main() {
    int price;
    int paid;
    printf("Price in cents: ");
    scanf("%d", &price);
    printf("Paid in cents: ");
    scanf("%d", &paid);
    printf("Change: $%d\n", paid - price);
    /* dont know how to split it into coins */
    printf("quarters\ndimes\n");
    return 0;
}
