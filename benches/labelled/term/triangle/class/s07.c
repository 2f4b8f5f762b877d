#include <stdio.h>
#include <math.h>

int main() {
    double side1, side2, side3;
    printf("Enter three sides: ");
    scanf("%lf", &side1);
    scanf("%lf", &side2);
    scanf("%lf", &side3);
    double perimeter = side1 + side2 + side3;
    double semi = perimeter / 2;

    if (side1 <= 0 || side2 <= 0 || side3 <= 0) {
        printf("Sides must be positive.\n");
    } else if (side1 >= semi || side2 >= semi || side3 >= semi) {
        printf("Not a triangle.\n");
    } else {
        printf("Kind: ");
        if (side1 == side2 && side2 == side3) {
            printf("equilateral\n");
        } else if (side1 == side2 || side2 == side3) {
            printf("isosceles\n");
        } else {
            printf("scalene\n");
        }
        printf("Perimeter: %.2f\n", perimeter);
        printf("Area: %.2f\n", sqrt(semi * (semi - side1) * (semi - side2) * (semi - side3)));
    }
    return 0;
}
