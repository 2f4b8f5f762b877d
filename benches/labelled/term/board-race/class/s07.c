// board game lab
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main()
{
    int trackLen, maxTurns;
    int position = 0;
    int turnNo = 0;

    srand(time(NULL));
    printf("Track length (20-60): ");
    scanf("%d", &trackLen);
    printf("Turns allowed: ");
    scanf("%d", &maxTurns);
    if (trackLen < 20 || trackLen >= 60 || maxTurns < 1) {
        printf("Invalid settings.\n");
        return 0;
    }
    while (1) {
        int dieValue = (rand() % 6) + 1;
        turnNo = turnNo + 1;
        position = position + dieValue;
        if (position > trackLen) {
            position = trackLen;
        }
        printf("Turn %d: rolled %d, now on square %d\n", turnNo, dieValue, position);
        if (position == 4) {
            position = 11;
            printf("Ladder! Climb to square %d\n", position);
        } else if (position == 9) {
            position = 15;
            printf("Ladder! Climb to square %d\n", position);
        } else if (position == 13) {
            position = 6;
            printf("Snake! Slide to square %d\n", position);
        } else if (position == 18) {
            position = 10;
            printf("Snake! Slide to square %d\n", position);
        }
        if (position == trackLen) {
            printf("Finished in %d turns.\n", turnNo);
            break;
        }
        if (turnNo == maxTurns) {
            printf("Out of turns, %d squares short.\n", trackLen - position);
            break;
        }
    }
    return 0;
}
