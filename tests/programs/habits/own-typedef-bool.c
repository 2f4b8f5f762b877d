#include <stdio.h>

typedef enum { false, true } bool;

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    bool ok = true;
    if (ok) printf("%d\n", a + b);
    return 0;
}
