#include <stdio.h>

int main(void) {
    int c, lines = 0;
    while ((c = getchar()) != EOF) lines += c == '\n';
    rewind(stdin);
    printf("%d lines\n", lines);
    while ((c = getchar()) != EOF) putchar(c);
    return 0;
}
