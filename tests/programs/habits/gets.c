#include <stdio.h>

int main(void) {
    int a, b;
    char line[100];
    gets(line);
    int got = sscanf(line, "%d %d", &a, &b);
    if (got == 1) scanf("%d", &b);
    printf("%d\n", a + b);
    return 0;
}
