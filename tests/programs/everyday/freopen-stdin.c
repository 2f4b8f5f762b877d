#include <stdio.h>

int main(void) {
    FILE *f = fopen("input.txt", "w");
    int a, b;
    fputs("100 200\n", f);
    fclose(f);
    if (!freopen("input.txt", "r", stdin)) return 1;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", a + b);
    return 0;
}
