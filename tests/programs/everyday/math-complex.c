#include <stdio.h>
#include <math.h>
#include <complex.h>

int main(void) {
    double a, b;
    if (scanf("%lf %lf", &a, &b) != 2) return 1;
    printf("%.4f %.4f %.4f %.4f\n", hypot(a, b), pow(a, b), atan2(a, b), log(b));
    double complex z = csqrt(a + b * I);
    printf("%.2f%+.2fi nan %d\n", creal(z), cimag(z), !!isnan(sqrt(-a)));
    return 0;
}
