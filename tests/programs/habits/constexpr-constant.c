#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    constexpr int zero = 0;
    printf("%d\n", a + b + zero);
    return 0;
}
