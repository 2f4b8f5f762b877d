#include <stdio.h>

int main(){
    double rad = 0;
    printf("Radius: ");
    scanf("%lf", &rad);
    double half = 3.1415926536 * rad;
    printf("The area is %.2f\n", half * rad);
    printf("The circumference is %.2f\n", half * 2);
    return 0;
}
