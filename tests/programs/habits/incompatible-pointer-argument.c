#include <stdio.h>

int add(int *v) { return v[0] + v[1]; }

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    int v[2] = {a, b};
    printf("%d\n", add(&v));
    return 0;
}
