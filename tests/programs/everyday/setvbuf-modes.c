#include <stdio.h>

static char buffer[64];
int main(void) {
    int a, b;
    setvbuf(stdin, NULL, _IONBF, 0);
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    printf("Numbers: ");
    if (scanf("%d %d", &a, &b) != 2) return 1;
    for (int i = 1; i <= 12; i++) printf("%d x %d = %d\n", i, a + b, i * (a + b));
    return 0;
}
