#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int destination(int space)
{
    if (space == 4) return 11;
    if (space == 9) return 15;
    if (space == 13) return 6;
    if (space == 18) return 10;
    return space;
}

int main(void)
{
    int boardSize, maxMoves, token = 0, moves = 0;

    srand(time(NULL));
    printf("*** Welcome to the great dice dash! ***\n");
    printf("How big is the board, 20 to 60? ");
    scanf("%d", &boardSize);
    printf("How many goes do you get? ");
    scanf("%d", &maxMoves);
    if (maxMoves < 1 || boardSize < 20 || boardSize > 60)
    {
        printf("We can't play with those numbers.\n");
        return 0;
    }
    do
    {
        int dice = rand() % 6 + 1;
        token += dice;
        if (token > boardSize)
            token = boardSize;
        printf("Go %d - you threw a %d and land on %d.\n", ++moves, dice, token);
        int after = destination(token);
        if (after > token)
            printf("Lucky you, up you go to %d.\n", after);
        if (after < token)
            printf("Oh no, back down to %d.\n", after);
        token = after;
    } while (token != boardSize && moves != maxMoves);

    if (token == boardSize)
        printf("You made it home after %d goes!\n", moves);
    else
        printf("Game over. You still had %d spaces to go.\n", boardSize - token);
    return 0;
}
