// triangle exercise
#include <stdio.h>
#include <math.h>

double first, second, third;

void report(void) {
    double total = first + second + third;
    int s = total / 2;
    double inside = s * (s - first) * (s - second) * (s - third);
    printf("Perimeter: %.2f\n", total);
    printf("Area: %.2f\n", sqrt(inside));
}

int main(void) {
    printf("Enter three sides: ");
    scanf("%lf %lf %lf", &first, &second, &third);
    if (!(first > 0 && second > 0 && third > 0)) {
        printf("Sides must be positive.\n");
        return 0;
    }
    if (first + second <= third || first + third <= second || second + third <= first) {
        printf("Not a triangle.\n");
        return 0;
    }
    char *kind = "scalene";
    if (first == second || second == third || first == third) kind = "isosceles";
    if (first == second && second == third) kind = "equilateral";
    printf("Kind: %s\n", kind);
    report();
    return 0;
}
