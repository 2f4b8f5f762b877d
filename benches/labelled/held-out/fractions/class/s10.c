#include <stdio.h>

/* prints a fraction in lowest terms */
void printFraction(int numerator, int denominator)
{
    int factor = 1;
    int i;
    for (i = 1; i <= numerator; i++)
    {
        if (numerator % i == 0 && denominator % i == 0)
            factor = i;
    }
    numerator = numerator / factor;
    denominator = denominator / factor;
    if (denominator == 1)
        printf("%d\n", numerator);
    else
        printf("%d/%d\n", numerator, denominator);
}

int main()
{
    int w, x, y, z;
    printf("First fraction (a/b): ");
    scanf("%d/%d", &w, &x);
    printf("Second fraction (a/b): ");
    scanf("%d/%d", &y, &z);
    if (!(x > 0 && z > 0))
    {
        printf("Denominators must be positive.\n");
        return 0;
    }
    printf("Sum: ");
    printFraction(w * z + y * x, x * z);
    printf("Product: ");
    printFraction(w * y, x * z);
    if (w * z == y * x)
        printf("The fractions are equal.\n");
    else if (w * z > y * x)
        printf("The first fraction is larger.\n");
    else
        printf("The second fraction is larger.\n");
    return 0;
}
