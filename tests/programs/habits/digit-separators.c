#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    int k = 1'000;
    printf("%d\n", a + b + (k - 1000));
    return 0;
}
