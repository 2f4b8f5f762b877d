#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    int *p = nullptr;
    p = &a;
    printf("%d\n", *p + b);
    return 0;
}
