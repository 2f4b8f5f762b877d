#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#define SIDES 6

int main(void) {
    int dice[4], wanted, won = 0, lost = 0;
    srand(time(NULL));
    do {
        printf("How many rounds (1-10)? ");
        scanf("%d", &wanted);
        if (wanted < 1 || wanted > 10) printf("Please choose from 1 to 10.\n");
    } while (wanted < 1 || wanted > 10);

    for (int now = 1; now <= wanted; now++) {
        for (int j = 0; j < 4; j++)
            dice[j] = rand() % SIDES;
        int mine = dice[0] + dice[1], theirs = dice[2] + dice[3];
        printf("Round %d\n", now);
        printf("You rolled %d + %d = %d\n", dice[0], dice[1], mine);
        printf("Computer rolled %d + %d = %d\n", dice[2], dice[3], theirs);
        if (mine == theirs) {
            printf("The round is a draw.\n");
        } else if (mine > theirs) {
            won++;
            printf("You win the round.\n");
        } else {
            lost++;
            printf("Computer wins the round.\n");
        }
    }
    printf("Final score: you %d, computer %d\n", won, lost);
    printf(won == lost ? "The duel is a draw.\n" : won > lost ? "You win the duel!\n" : "Computer wins the duel!\n");
    return 0;
}
