#include <stdio.h>

int main(){
    double r;
    printf("Radius: ");
    scanf("%lf", r);
    printf("Area: %.2f\n", r * r * 3.14159265359);
    printf("Circumference: %.2f\n", r * 6.28318530718);
    return 0;
}
