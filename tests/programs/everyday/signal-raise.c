#include <stdio.h>
#include <signal.h>

static volatile sig_atomic_t got;
static void handler(int s) { got = s; }
int main(void) {
    signal(SIGINT, handler);
    raise(SIGINT);
    printf("caught SIGINT: %d\n", got == SIGINT);
    return 0;
}
