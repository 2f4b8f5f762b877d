#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    int résultat = a + b;
    printf("%d\n", résultat);
    return 0;
}
