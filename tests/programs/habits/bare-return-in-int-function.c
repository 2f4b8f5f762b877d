#include <stdio.h>

int show(int n) {
    printf("%d\n", n);
    return;
}

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    show(a + b);
    return 0;
}
