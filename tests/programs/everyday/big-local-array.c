#include <stdio.h>

int main(void) {
    int v[1000000];
    long long sum = 0;
    for (int i = 0; i < 1000000; i++) v[i] = i % 97;
    for (int i = 0; i < 1000000; i++) sum += v[i];
    printf("%lld\n", sum);
    return 0;
}
