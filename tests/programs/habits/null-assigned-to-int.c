#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    int sum = NULL;
    sum = a + b;
    printf("%d\n", sum);
    return 0;
}
