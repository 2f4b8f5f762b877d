#include <stdio.h>
#include <stdlib.h>

static void bye(void) {
    puts("quick handler");
    fflush(stdout);
}
int main(void) {
    at_quick_exit(bye);
    puts("main");
    quick_exit(0);
}
