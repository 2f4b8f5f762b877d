#include <stdio.h>
#include <time.h>

int main(void) {
    struct timespec a, b, nap = {0, 20000000};
    clock_gettime(CLOCK_MONOTONIC, &a);
    printf("nanosleep %d\n", nanosleep(&nap, NULL));
    clock_gettime(CLOCK_MONOTONIC, &b);
    printf("later %d\n", b.tv_sec > a.tv_sec || b.tv_nsec > a.tv_nsec);
    printf("clock works %d\n", clock() != (clock_t)-1);
    return 0;
}
