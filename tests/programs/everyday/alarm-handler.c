#include <stdio.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t rang;
static void handler(int s) { (void)s; rang = 1; }
int main(void) {
    signal(SIGALRM, handler);
    alarm(1);
    while (!rang) usleep(10000);
    puts("the alarm rang");
    return 0;
}
