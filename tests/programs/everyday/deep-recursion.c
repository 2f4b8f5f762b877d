#include <stdio.h>

static long long sum(int n) {
    return n == 0 ? 0 : n + sum(n - 1);
}
int main(void) {
    printf("%lld\n", sum(50000));
    return 0;
}
