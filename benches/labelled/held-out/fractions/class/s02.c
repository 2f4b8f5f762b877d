#include <stdio.h>
int main() {
    int a, b, c, d;
    printf("First fraction (a/b): ");
    scanf("%d/%d", &a, &b);
    printf("Second fraction (a/b): ");
    scanf("%d/%d", &c, &d);
    printf("Sum: %d/%d\n", a + c, b + d);
    printf("Product: \n");
    /* could not get gcd working */
    return 0;
}
