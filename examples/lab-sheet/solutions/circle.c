#include <stdio.h>

#define PI 3.14159265358979

int main(void)
{
    double radius;

    printf("Radius: ");
    scanf("%lf", &radius);
    printf("Area: %.2f\n", PI * radius * radius);
    printf("Circumference: %.2f\n", 2 * PI * radius);
    return 0;
}
