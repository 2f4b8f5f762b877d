#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d ", &a) != 1) return 1;
    ungetc('9', stdin);
    if (scanf("%d", &b) != 1) return 1;
    printf("%d %d\n", a, b);
    return 0;
}
