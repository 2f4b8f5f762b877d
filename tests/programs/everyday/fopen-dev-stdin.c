#include <stdio.h>

int main(void) {
    FILE *in = fopen("/dev/stdin", "r");
    char line[80];
    if (!in) return 1;
    for (int n = 1; fgets(line, sizeof line, in); n++)
        printf("%d: %s", n, line);
    fclose(in);
    return 0;
}
