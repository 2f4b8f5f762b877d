#include <stdio.h>
#include <stdlib.h>

int gcd(int m, int n) {
    if (n == 0) return m;
    return gcd(n, m % n);
}

int main(void) {
    int num1, den1, num2, den2;
    printf("First fraction (a/b): ");
    scanf("%d/%d", &num1, &den1);
    printf("Second fraction (a/b): ");
    scanf("%d/%d", &num2, &den2);
    if (den1 <= 0 || den1 <= 0) {
        printf("Denominators must be positive.\n");
        return 0;
    }
    int den = den1 * den2;
    int sum = num1 * den2 + num2 * den1;
    int prod = num1 * num2;
    int g1 = gcd(abs(sum), den);
    int g2 = gcd(abs(prod), den);
    if (g1 == den) printf("Sum: %d\n", sum / g1);
    else printf("Sum: %d/%d\n", sum / g1, den / g1);
    if (g2 == den) printf("Product: %d\n", prod / g2);
    else printf("Product: %d/%d\n", prod / g2, den / g2);
    if (num1 * den2 < num2 * den1) printf("The second fraction is larger.\n");
    else if (num1 * den2 > num2 * den1) printf("The first fraction is larger.\n");
    else printf("The fractions are equal.\n");
    return 0;
}
