/* Roll a die along a track of 20 to 60 squares, from square 0, for a limited number of turns.
   Ladders: 4 to 11 and 9 to 15. Snakes: 13 to 6 and 18 to 10.
   Reaching or passing the last square finishes the race, on the last square. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    int length, limit, square = 0, turn = 0;

    srand(time(NULL));
    printf("Track length (20-60): ");
    scanf("%d", &length);
    printf("Turns allowed: ");
    scanf("%d", &limit);
    if (length < 20 || length > 60 || limit < 1) {
        printf("Invalid settings.\n");
        return 0;
    }

    while (square < length && turn < limit) {
        int roll = rand() % 6 + 1;
        turn++;
        square += roll;
        if (square > length)
            square = length;
        printf("Turn %d: rolled %d, now on square %d\n", turn, roll, square);
        if (square == 4 || square == 9) {
            square = square == 4 ? 11 : 15;
            printf("Ladder! Climb to square %d\n", square);
        } else if (square == 13 || square == 18) {
            square = square == 13 ? 6 : 10;
            printf("Snake! Slide to square %d\n", square);
        }
    }
    if (square == length)
        printf("Finished in %d turns.\n", turn);
    else
        printf("Out of turns, %d squares short.\n", length - square);
    return 0;
}
