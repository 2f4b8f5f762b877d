#include <stdio.h>

int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    auto half = (a + b) / 2.0;
    printf("%.0f\n", half * 2);
    return 0;
}
