#include <stdio.h>
#include <sys/select.h>

int main(void) {
    fd_set set;
    struct timeval wait = {2, 0};
    int a, b;
    FD_ZERO(&set);
    FD_SET(0, &set);
    printf("ready %d\n", select(1, &set, NULL, NULL, &wait));
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
    return 0;
}
