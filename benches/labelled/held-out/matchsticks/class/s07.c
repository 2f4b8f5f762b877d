#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    int stickCount, move;
    int turnNo = 0; // even = me, odd = computer

    srand(time(NULL));
    printf("How many sticks (5-30)? ");
    scanf("%d", &stickCount);
    if (stickCount <= 4 || stickCount >= 31) {
        printf("The game needs 5 to 30 sticks.\n");
        return 0;
    }

    while (stickCount > 0) {
        if (turnNo % 2 == 1) {
            move = rand() % 3 + 1;
            move = move > stickCount ? stickCount : move;
            printf("Computer takes %d.\n", move);
            stickCount -= move;
        } else {
            printf("Sticks left: %d\n", stickCount);
            printf("Your move (1-3): ");
            if (scanf("%d", &move) != 1) return 1;
            if (move >= 1 && move <= 3 && move <= stickCount)
                stickCount -= move;
            else
                printf("You cannot take that many.\n");
        }
        turnNo++;
    }

    if (turnNo % 2 == 1) printf("You took the last stick. You win!\n");
    else printf("Computer took the last stick. You lose!\n");
    return 0;
}
