#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    int x = 7;
    if (5 < x < 9) printf("%d\n", a + b);
    return 0;
}
