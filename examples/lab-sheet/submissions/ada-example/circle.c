#include <math.h>
#include <stdio.h>

int main(void)
{
    const double pi = acos(-1.0);
    double r;
    printf("Radius: ");
    scanf("%lf", &r);
    printf("Area: %.2f\nCircumference: %.2f\n", pi * pow(r, 2), pi * (r + r));
    return 0;
}
