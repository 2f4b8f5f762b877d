#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    int constexpr = a + b;
    printf("%d\n", constexpr);
    return 0;
}
