#include <stdio.h>
int main()
{
    int n, i, j, divisors, count = 0;
    printf("Enter n (2-1000): ");
    scanf("%d", &n);
    if (n < 2 || n > 1000)
    {
        printf("Invalid number.\n");
        return 0;
    }
    printf("Primes up to %d:", n);
    for (i = 2; i < n; i++)
    {
        divisors = 0;
        for (j = 1; j <= i; j++)
            if (i % j == 0)
                divisors++;
        if (divisors == 2)
        {
            if (count % 10 == 0)
                printf("\n");
            printf("%4d", i);
            count++;
        }
    }
    printf("\nCount: %d\n", count);
    printf("Factors: %d = ", n);
    for (i = 2; i <= n; i++)
    {
        while (n % i == 0)
        {
            printf("%d", i);
            n = n / i;
            if (n != 1)
                printf(" x ");
        }
    }
    printf("\n");
    return 0;
}
