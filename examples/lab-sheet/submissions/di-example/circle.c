#include <stdio.h>

int main(){
    double pi = 3.14159265359, radius;
    printf("Radius: ");
    scanf("%lf", &radius);
    double diameter = radius * 2;
    printf("Area: %.2f\n", diameter * diameter * pi / 4);
    printf("Circumference: %.2f\n", diameter * pi);
    return 0;
}
