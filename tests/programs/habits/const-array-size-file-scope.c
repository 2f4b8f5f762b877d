#include <stdio.h>

const int N = 2;
int v[N];

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    v[0] = a;
    v[1] = b;
    printf("%d\n", v[0] + v[1]);
    return 0;
}
