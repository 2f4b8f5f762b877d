#include <stdio.h>
#include <stdarg.h>

static int ask(const char *f, ...) {
    va_list v; va_start(v, f); int n = vscanf(f, v); va_end(v); return n;
}
static void say(const char *f, ...) {
    va_list v; va_start(v, f); vprintf(f, v); va_end(v);
}
int main(void) {
    char line[40];
    int n, used;
    if (ask("%*d %*d %39[^\n]%n %d", line, &used, &n) != 2) return 1;
    say("[%s] %d %d\n", line, used, n);
    return 0;
}
