#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    const int n = 2;
    int v[n] = {a, b};
    printf("%d\n", v[0] + v[1]);
    return 0;
}
