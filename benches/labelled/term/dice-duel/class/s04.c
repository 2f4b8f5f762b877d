#include <stdio.h>
#include <stdlib.h>
int main()
{
    int rounds;
    printf("How many rounds (1-10)? ");
    scanf("%d", &rounds);
    printf("Round 1\n");
    printf("You rolled %d\n", rand() % 6);
    /* ran out of time */
    printf("You win the duel!\n");
    return 0;
}
