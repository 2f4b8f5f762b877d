#include <stdio.h>

void list(int max)
{
    int k = 2, c = 0;
    printf("Primes up to %d:", max);
    while (k <= max) {
        int d = k - 1;
        while (k % d != 0)
            d--;
        if (d == 1) {
            if (c++ % 10 == 0)
                putchar('\n');
            printf("%4d", k);
        }
        k++;
    }
    printf("\nCount: %d\n", c);
}

void split(int rest)
{
    int first = 1;
    printf("Factors: %d = ", rest);
    for (int d = 2; d <= rest; d++) {
        if (rest % d == 0) {
            if (!first)
                printf(" x ");
            printf("%d", d);
            first = 0;
            rest = rest / d;
        }
    }
    putchar('\n');
}

int main(void)
{
    int input;
    printf("Enter n (2-1000): ");
    scanf("%d", &input);
    if (input > 1 && input < 1001) {
        list(input);
        split(input);
    } else
        printf("Invalid number.\n");
    return 0;
}
