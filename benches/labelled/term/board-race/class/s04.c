#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    int last_square, turn_limit, place = 0, won_on = 0;

    srand((unsigned int)time(NULL));
    printf("Track length (20-60): ");
    scanf("%d", &last_square);
    printf("Turns allowed: ");
    scanf("%d", &turn_limit);
    if (!(last_square >= 20 && last_square <= 60) || turn_limit < 1) {
        printf("Invalid settings.\n");
        return 0;
    }
    for (int go = 1; go < turn_limit && !won_on; go++) {
        int spots = rand() % 6 + 1;
        place += spots;
        if (place >= last_square) {
            place = last_square;
            won_on = go;
        }
        printf("Turn %d: rolled %d, now on square %d\n", go, spots, place);
        switch (place) {
            case 4:
            case 9:
                place += place == 4 ? 7 : 6;
                printf("Ladder! Climb to square %d\n", place);
                break;
            case 13:
            case 18:
                place -= place == 13 ? 7 : 8;
                printf("Snake! Slide to square %d\n", place);
                break;
        }
    }
    if (won_on)
        printf("Finished in %d turns.\n", won_on);
    else
        printf("Out of turns, %d squares short.\n", last_square - place);
    return 0;
}
