#include <stdio.h>
#include <poll.h>

int main(void) {
    struct pollfd p = {0, POLLIN, 0};
    int a, b, n = poll(&p, 1, 2000);
    printf("ready %d readable %d\n", n, !!(p.revents & POLLIN));
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
    return 0;
}
