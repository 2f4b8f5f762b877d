#include <stdio.h>
#include <unistd.h>

int main(void) {
    int a, b;
    if (!isatty(0)) return 1;
    printf("Terminal. Two numbers: ");
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
    return 0;
}
