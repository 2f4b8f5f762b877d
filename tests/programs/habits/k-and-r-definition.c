#include <stdio.h>

int add(x, y)
int x, y;
{
    return x + y;
}

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", add(a, b));
    return 0;
}
