#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char *line = NULL;
    size_t size = 0;
    ssize_t n;
    if (getdelim(&line, &size, ' ', stdin) > 0) printf("[%s]\n", line);
    while ((n = getline(&line, &size, stdin)) != -1) printf("%zd %s", n, line);
    free(line);
    return 0;
}
