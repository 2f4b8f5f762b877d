#include <stdio.h>

int y1, index, time;

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    y1 = a;
    index = b;
    time = y1 + index;
    printf("%d\n", time);
    return 0;
}
