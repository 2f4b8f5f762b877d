#include <stdio.h>
#include <stdlib.h>

static int gcd(int a, int b)
{
    while (b != 0) {
        int r = a % b;
        a = b;
        b = r;
    }
    return a;
}

/* Lowest terms; a whole number is printed without "/1". */
static void show(const char *label, int num, int den)
{
    int g = gcd(abs(num), den);
    if (den / g == 1)
        printf("%s: %d\n", label, num / g);
    else
        printf("%s: %d/%d\n", label, num / g, den / g);
}

int main(void)
{
    int a, b, c, d;

    printf("First fraction (a/b): ");
    if (scanf("%d/%d", &a, &b) != 2)
        return 1;
    printf("Second fraction (a/b): ");
    if (scanf("%d/%d", &c, &d) != 2)
        return 1;
    if (b <= 0 || d <= 0) {
        printf("Denominators must be positive.\n");
        return 0;
    }

    show("Sum", a * d + c * b, b * d);
    show("Product", a * c, b * d);
    if (a * d > c * b)
        printf("The first fraction is larger.\n");
    else if (a * d < c * b)
        printf("The second fraction is larger.\n");
    else
        printf("The fractions are equal.\n");
    return 0;
}
