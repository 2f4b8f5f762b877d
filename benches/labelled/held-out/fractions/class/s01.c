#include <stdio.h>

typedef struct { long top, bottom; } Frac;

long hcf(long x, long y) { return y ? hcf(y, x % y) : (x < 0 ? -x : x); }

Frac make(long t, long b) {
    long h = hcf(t, b);
    Frac f = { t / h, b / h };
    return f;
}

void put(Frac f) {
    printf("%ld", f.top);
    if (f.bottom > 1) printf("/%ld", f.bottom);
    putchar('\n');
}

int main(void) {
    Frac f[2];
    for (int i = 0; i < 2; i++) {
        printf("%s fraction (a/b): ", i ? "Second" : "First");
        if (scanf("%ld/%ld", &f[i].top, &f[i].bottom) != 2) return 1;
    }
    if (f[0].bottom < 1 || f[1].bottom < 1) {
        puts("Denominators must be positive.");
        return 0;
    }
    long left = f[0].top * f[1].bottom, right = f[1].top * f[0].bottom;
    long common = f[0].bottom * f[1].bottom;
    printf("Sum: ");
    put(make(left + right, common));
    printf("Product: ");
    put(make(f[0].top * f[1].top, common));
    if (left - right == 0) puts("The fractions are equal.");
    else printf("The %s fraction is larger.\n", left - right > 0 ? "first" : "second");
    return 0;
}
