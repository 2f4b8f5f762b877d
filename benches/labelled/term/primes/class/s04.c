#include <stdio.h>
int main(void)
{
    int table[200] = {2};
    int used = 1, limit, c, i;
    printf("Enter n (2-1000): ");
    scanf("%d", &limit);
    if (limit >= 2 && limit <= 1000)
    {
        for (c = 3; c <= limit; c += 2)
        {
            i = 0;
            while (i < used && c % table[i] != 0)
                i++;
            if (i == used)
                table[used++] = c;
        }
        printf("Primes up to %d:\n", limit);
        for (i = 1; i <= used; i++)
            printf(i % 10 == 0 || i == used ? "%4d\n" : "%4d", table[i - 1]);
        printf("Count: %d\n", used);
        printf("Factors: %d = ", limit);
        i = 0;
        while (limit != table[i])
        {
            if (limit % table[i] == 0)
            {
                printf("%d x ", table[i]);
                limit /= table[i];
            }
            else
                i++;
        }
        printf("%d\n", limit);
    }
    else
        printf("Invalid number.\n");
    return 0;
}
