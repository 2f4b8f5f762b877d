#include <stdio.h>

int main(void) {
    char text[100];
    size_t n = 0;
    while (n < sizeof text && fread(text + n, 1, 1, stdin) == 1) n++;
    fwrite(text, 1, n, stdout);
    printf("%zu eof=%d error=%d\n", n, !!feof(stdin), !!ferror(stdin));
    return 0;
}
