/* Primes up to n (2 to 1000), ten to a line, then the prime factors of n. */
#include <stdio.h>

static int is_prime(int k)
{
    for (int d = 2; d * d <= k; d++)
        if (k % d == 0)
            return 0;
    return 1;
}

int main(void)
{
    int n, count = 0;

    printf("Enter n (2-1000): ");
    if (scanf("%d", &n) != 1 || n < 2 || n > 1000) {
        printf("Invalid number.\n");
        return 0;
    }
    printf("Primes up to %d:\n", n);
    for (int k = 2; k <= n; k++) {
        if (!is_prime(k))
            continue;
        printf("%4d", k);
        if (++count % 10 == 0)
            printf("\n");
    }
    if (count % 10 != 0)
        printf("\n");
    printf("Count: %d\n", count);

    printf("Factors: %d =", n);
    for (int d = 2; n > 1; d++) {
        while (n % d == 0) {
            n /= d;
            printf(" %d%s", d, n > 1 ? " x" : "\n");
        }
    }
    return 0;
}
