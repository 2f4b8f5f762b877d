#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    show(a + b);
    return 0;
}

void show(int n) { printf("%d\n", n); }
