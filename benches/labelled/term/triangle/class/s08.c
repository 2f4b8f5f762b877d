#include <stdio.h>
#include <math.h>

void order(double *x, double *y) {
    if (*x > *y) {
        double t = *x;
        *x = *y;
        *y = t;
    }
}

int main(void) {
    double lo, mid, hi;
    fputs("Enter three sides: ", stdout);
    scanf("%lf%lf%lf", &lo, &mid, &hi);
    double p = lo + mid + hi;
    order(&lo, &mid);
    order(&mid, &hi);
    order(&lo, &mid);
    if (lo <= 0)
        puts("Sides must be positive.");
    else if (lo + mid <= hi)
        puts("Not a triangle.");
    else {
        double h = p / 2;
        printf("Kind: %s\n", lo == hi ? "equilateral" : (lo == mid || mid == hi) ? "isosceles" : "scalene");
        printf("Perimeter: %.2f\nArea: %.2f\n", p, sqrt(h * (h - lo) * (h - mid) * (h - hi)));
    }
    return 0;
}
