/* Kind, perimeter and area of a triangle from its three sides. */
#include <math.h>
#include <stdio.h>

int main(void)
{
    double a, b, c;

    printf("Enter three sides: ");
    if (scanf("%lf %lf %lf", &a, &b, &c) != 3)
        return 1;
    if (a <= 0 || b <= 0 || c <= 0) {
        printf("Sides must be positive.\n");
        return 0;
    }
    if (a + b <= c || a + c <= b || b + c <= a) {
        printf("Not a triangle.\n");
        return 0;
    }

    if (a == b && b == c)
        printf("Kind: equilateral\n");
    else if (a == b || b == c || a == c)
        printf("Kind: isosceles\n");
    else
        printf("Kind: scalene\n");

    double s = (a + b + c) / 2;
    printf("Perimeter: %.2f\n", a + b + c);
    printf("Area: %.2f\n", sqrt(s * (s - a) * (s - b) * (s - c)));
    return 0;
}
