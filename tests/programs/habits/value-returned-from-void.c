#include <stdio.h>

void show(int n) {
    printf("%d\n", n);
    return 0;
}

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    show(a + b);
    return 0;
}
