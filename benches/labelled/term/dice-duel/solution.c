#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int roll(void)
{
    return rand() % 6 + 1;
}

int main(void)
{
    int rounds, player = 0, computer = 0;

    srand(time(NULL));
    for (;;) {
        printf("How many rounds (1-10)? ");
        if (scanf("%d", &rounds) != 1)
            return 1;
        if (rounds >= 1 && rounds <= 10)
            break;
        printf("Please choose from 1 to 10.\n");
    }
    for (int r = 1; r <= rounds; r++) {
        int p1 = roll();
        int p2 = roll();
        int c1 = roll();
        int c2 = roll();
        printf("Round %d\n", r);
        printf("You rolled %d + %d = %d\n", p1, p2, p1 + p2);
        printf("Computer rolled %d + %d = %d\n", c1, c2, c1 + c2);
        if (p1 + p2 > c1 + c2) {
            printf("You win the round.\n");
            player++;
        } else if (p1 + p2 < c1 + c2) {
            printf("Computer wins the round.\n");
            computer++;
        } else {
            printf("The round is a draw.\n");
        }
    }
    printf("Final score: you %d, computer %d\n", player, computer);
    if (player > computer)
        printf("You win the duel!\n");
    else if (computer > player)
        printf("Computer wins the duel!\n");
    else
        printf("The duel is a draw.\n");
    return 0;
}
