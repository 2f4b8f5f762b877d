#include <stdio.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t count;
static void handler(int s) { (void)s; count++; }
int main(void) {
    struct sigaction sa = {0};
    sa.sa_handler = handler;
    sigemptyset(&sa.sa_mask);
    sigaction(SIGUSR1, &sa, NULL);
    int result = kill(getpid(), SIGUSR1);
    printf("kill %d, caught %d\n", result, count);
    return 0;
}
