#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Take 1-3 sticks in turn; whoever takes the last one wins. */
int main(void)
{
    int sticks, take;

    srand(time(NULL));
    printf("How many sticks (5-30)? ");
    if (scanf("%d", &sticks) != 1)
        return 1;
    if (sticks < 5 || sticks > 30) {
        printf("The game needs 5 to 30 sticks.\n");
        return 0;
    }

    for (;;) {
        printf("Sticks left: %d\n", sticks);
        printf("Your move (1-3): ");
        if (scanf("%d", &take) != 1)
            return 1;
        if (take < 1 || take > 3 || take > sticks) {
            printf("You cannot take that many.\n");
            continue;
        }
        sticks -= take;
        if (sticks == 0) {
            printf("You took the last stick. You win!\n");
            break;
        }

        take = rand() % 3 + 1;
        if (take > sticks)
            take = sticks;
        printf("Computer takes %d.\n", take);
        sticks -= take;
        if (sticks == 0) {
            printf("Computer took the last stick. You lose!\n");
            break;
        }
    }
    return 0;
}
