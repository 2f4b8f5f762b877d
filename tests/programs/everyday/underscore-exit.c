#include <stdio.h>
#include <stdlib.h>

static void never(void) { puts("never"); }
int main(void) {
    atexit(never);
    puts("leaving at once");
    fflush(stdout);
    _Exit(0);
}
