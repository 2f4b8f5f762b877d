#include <stdio.h>

int main(void) {
    FILE *f = tmpfile();
    int c;
    if (!f) return 1;
    while ((c = getchar()) != EOF) fputc(c, f);
    printf("%ld bytes\n", ftell(f));
    rewind(f);
    while ((c = fgetc(f)) != EOF) putchar(c);
    return fclose(f);
}
