#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    int add(int x, int y) { return x + y; }
    printf("%d\n", add(a, b));
    return 0;
}
