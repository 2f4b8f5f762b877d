#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int main(void) {
    struct stat st;
    if (fstat(0, &st) || !S_ISREG(st.st_mode)) return 1;
    char *text = calloc(st.st_size + 1, 1);
    size_t n = fread(text, 1, st.st_size, stdin);
    printf("%zu of %ld\n%s", n, (long)st.st_size, text);
    free(text);
    return 0;
}
