#include <stdio.h>

int add(int x, int y, int) { return x + y; }

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", add(a, b, 0));
    return 0;
}
