#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    int coins = 20, streak = 0, best = 0, stake;
    char call;

    srand(time(NULL));
    while (coins > 0) {
        printf("You have %d coins.\n", coins);
        printf("Stake (0 to quit): ");
        if (scanf("%d", &stake) != 1 || stake == 0)
            break;
        if (stake < 0 || stake > coins) {
            printf("Invalid stake.\n");
            continue;
        }
        printf("Heads or tails (h/t): ");
        if (scanf(" %c", &call) != 1)
            break;

        int heads = rand() % 2 == 0;
        printf("The coin shows %s.\n", heads ? "heads" : "tails");
        if (heads == (call == 'h')) {
            printf("You win!\n");
            coins += stake;
            streak++;
            if (streak > best)
                best = streak;
        } else {
            printf("You lose.\n");
            coins -= stake;
            streak = 0;
        }
    }
    if (coins == 0)
        printf("You are broke.\n");
    printf("Final coins: %d\n", coins);
    printf("Longest winning streak: %d\n", best);
    return 0;
}
