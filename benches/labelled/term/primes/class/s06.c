#include <stdio.h>
int main()
{
    int n;
    int count = 0;
    printf("Enter n (2-1000): ");
    scanf("%d", &n);
    printf("Primes up to %d:\n", n);
    printf("2 3 5 7\n");
    // need a loop here
    printf("Count: %d\n", count);
    printf("Factors: \n");
    return 0;
}
