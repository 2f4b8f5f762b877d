#include <stdio.h>

int nFizz, nBuzz, nBoth, nPlain;

void play(int number)
{
    int r3 = number % 3, r5 = number % 5;
    if (r3 + r5 == 0) { printf("FizzBuzz\n"); nBoth++; return; }
    if (r3 == 0) { printf("Fizz\n"); nFizz++; return; }
    if (r5 == 0) { printf("Buzz\n"); nBuzz++; return; }
    printf("%i\n", number);
    nPlain++;
}

int main(void)
{
    int max;
    printf("Count up to: ");
    scanf("%d", &max);
    if (max < 1 || 100 < max)
    {
        printf("The limit must be between 1 and 100.\n");
        return 0;
    }
    for (int c = 1; c < max; c++)
        play(c);
    printf("Fizz total: %i\n", nFizz);
    printf("Buzz total: %i\n", nBuzz);
    printf("FizzBuzz total: %i\n", nBoth);
    printf("Plain numbers: %i\n", nPlain);
    return 0;
}
