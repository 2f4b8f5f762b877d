#include <stdio.h>

int main()
{
    int n, i;
    int countF = 0, countB = 0, countFB = 0, countN = 0;
    printf("Count up to: ");
    scanf("%d", &n);
    if (n > 100 || n < 1)
    {
        printf("The limit must be between 1 and 100.\n");
        return 0;
    }
    for (i = 1; i <= n; i++)
    {
        if (i % 3 == 0)
        {
            countF = countF + 1;
            printf("Fizz\n");
        }
        else if (i % 3 == 0 && i % 5 == 0)
        {
            countFB = countFB + 1;
            printf("FizzBuzz\n");
        }
        else if (i % 5 == 0)
        {
            countB = countB + 1;
            printf("Buzz\n");
        }
        else
        {
            countN = countN + 1;
            printf("%d\n", i);
        }
    }
    printf("Fizz total: %d\n", countF);
    printf("Buzz total: %d\n", countB);
    printf("FizzBuzz total: %d\n", countFB);
    printf("Plain numbers: %d\n", countN);
    return 0;
}
