/* Print the hailstone sequence from a start of 1 to 1000000, ten terms to a line,
   then its length (counting the start and the final 1) and its peak. */
#include <stdio.h>

int main(void)
{
    long n;

    printf("Starting number: ");
    if (scanf("%ld", &n) != 1 || n < 1 || n > 1000000) {
        printf("The number must be from 1 to 1000000.\n");
        return 0;
    }

    int length = 1;
    long peak = n;
    printf("Sequence:\n%ld", n);
    while (n != 1) {
        if (n % 2 == 0)
            n /= 2;
        else
            n = 3 * n + 1;
        printf(length % 10 == 0 ? "\n" : " ");
        printf("%ld", n);
        length++;
        if (n > peak)
            peak = n;
    }
    printf("\nLength: %d\n", length);
    printf("Peak: %ld\n", peak);
    return 0;
}
