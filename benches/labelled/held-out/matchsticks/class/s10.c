#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PLAYER, CPU };

int main(void)
{
    int matches, grab, turn = PLAYER;
    srand(time(NULL));
    printf("Welcome to the great matchstick duel. Good luck!\n");
    printf("Choose a pile size from 5 to 30: ");
    scanf("%d", &matches);
    if (matches < 5 || matches > 30) {
        printf("Sorry, a pile has to hold between 5 and 30 matches.\n");
        return 0;
    }
    do {
        if (turn == PLAYER) {
            printf("There are %d matches on the table.\n", matches);
            printf("Pick up 1 to 3 of them: ");
            if (scanf("%d", &grab) != 1) return 1;
            if (grab < 1 || grab > 3 || grab > matches) {
                printf("That's against the rules, have another go.\n");
                continue;
            }
            turn = CPU;
        } else {
            grab = rand() % 3 + 1;
            if (matches < grab) grab = matches;
            printf("I pick up %d.\n", grab);
            turn = PLAYER;
        }
        matches -= grab;
    } while (matches > 0);
    if (turn == CPU) printf("The final match is yours - congratulations, you won!\n");
    else printf("The final match is mine - bad luck, you lost!\n");
    return 0;
}
