#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int ask_stake(int purse) {
    for (;;) {
        int s = 0;
        printf("You have %d coins.\nStake (0 to quit): ", purse);
        scanf("%d", &s);
        if (s >= 0 && s <= purse) return s;
        puts("Invalid stake.");
    }
}

int round_won(void) {
    char guess;
    printf("Heads or tails (h/t): ");
    scanf(" %c", &guess);
    const char *side = rand() <= RAND_MAX / 2 ? "heads" : "tails";
    printf("The coin shows %s.\n", side);
    return (guess == 'h') == (side[0] == 'h');
}

int main(void) {
    int purse = 20, run = 0, record = 0, s;
    srand((unsigned)time(0));
    while (purse && (s = ask_stake(purse))) {
        int won = round_won();
        puts(won ? "You win!" : "You lose.");
        purse += won ? s : -s;
        run = won ? run + 1 : 0;
        if (record < run) record = run;
    }
    if (!purse) puts("You are broke.");
    printf("Final coins: %d\nLongest winning streak: %d\n", purse, record);
    return 0;
}
