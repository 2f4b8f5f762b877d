#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    int rounds = 0, wins = 0, valid = 0;
    printf("Welcome to the Adding Challenge!\n");
    srand(time(NULL));
    while (!valid)
    {
        printf("Pick a number of rounds from 1 to 10: ");
        if (scanf("%d", &rounds) != 1) return 1;
        valid = rounds >= 1 && rounds <= 10;
        if (!valid) printf("That is not allowed, have another go.\n");
    }
    for (int round = 1; round <= rounds; round++)
    {
        int first = 1 + rand() % 9;
        int second = 1 + rand() % 9;
        int guess;
        printf("Round %d - what is %d plus %d? ", round, first, second);
        scanf("%d", &guess);
        if (guess == first + second)
        {
            wins++;
            printf("Well done, you got it.\n");
        }
        else
            printf("Bad luck, it makes %d\n", first + second);
    }
    printf("You managed %d of %d, which is %d percent\n", wins, rounds, wins * 100 / rounds);
    return 0;
}
