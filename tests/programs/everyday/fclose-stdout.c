#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    fclose(stdin);
    printf("%d", a + b);
    return fclose(stdout) != 0;
}
