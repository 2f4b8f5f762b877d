#include <stdio.h>
#include <stdlib.h>
int main()
{
    int track, turns, dice;
    printf("Track length (20-60): ");
    scanf("%d", &track);
    printf("Turns allowed: ");
    scanf("%d", &turns);
    dice = rand() % 6;
    printf("Turn 1: rolled %d\n", dice);
    // snakes and ladders go here
    printf("Finished in %d turns.\n", turns);
    return 0;
}
