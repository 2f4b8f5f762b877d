#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int legal(int amount, int heap)
{
    if (amount < 0) return 0;
    if (amount > 3) return 0;
    return amount <= heap;
}

int main()
{
    int heap, amount, over = 0;
    srand(time(NULL));
    printf("How many sticks (5-30)? ");
    scanf("%d", &heap);
    if (heap < 5 || heap > 30)
    {
        printf("The game needs 5 to 30 sticks.\n");
        over = 1;
    }
    while (!over)
    {
        printf("Sticks left: %d\n", heap);
        printf("Your move (1-3): ");
        if (scanf("%d", &amount) != 1) return 1;
        if (!legal(amount, heap))
        {
            printf("You cannot take that many.\n");
        }
        else if (amount == heap)
        {
            printf("You took the last stick. You win!\n");
            over = 1;
        }
        else
        {
            heap -= amount;
            int reply = rand() % 3 + 1;
            if (reply > heap) reply = heap;
            heap -= reply;
            printf("Computer takes %d.\n", reply);
            over = heap == 0;
            if (over) printf("Computer took the last stick. You lose!\n");
        }
    }
    return 0;
}
