#include <stdio.h>

int x1, sp, eq, rax;

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    x1 = a;
    sp = b;
    eq = x1 + sp;
    rax = eq;
    printf("%d\n", rax);
    return 0;
}
