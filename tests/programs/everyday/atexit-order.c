#include <stdio.h>
#include <stdlib.h>

static void first(void) { printf("registered first"); }
static void second(void) { puts("registered second"); }
int main(void) {
    atexit(first);
    atexit(second);
    puts("main");
    exit(0);
}
