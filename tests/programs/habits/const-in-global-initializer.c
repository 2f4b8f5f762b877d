#include <stdio.h>

const int ZERO = 0;
int total = ZERO;

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    total += a + b;
    printf("%d\n", total);
    return 0;
}
