#include <stdio.h>

int main(void) {
    FILE *out = fopen("/dev/stdout", "w");
    int a, b;
    if (!out || scanf("%d %d", &a, &b) != 2) return 1;
    fprintf(out, "sum %d\n", a + b);
    fclose(out);
    return 0;
}
