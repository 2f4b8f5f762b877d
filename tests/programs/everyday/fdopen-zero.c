#include <stdio.h>

int main(void) {
    FILE *in = fdopen(0, "r");
    int a, b;
    if (!in || fscanf(in, "%d %d", &a, &b) != 2) return 1;
    printf("%d\n", a + b);
    fclose(in);
    return 0;
}
