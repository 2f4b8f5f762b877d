#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int balance = 20, wins = 0, maxWins = 0;

void toss(int bet)
{
    char side;
    printf("Heads or tails (h/t): ");
    scanf(" %c", &side);
    int isTails = rand() % 2;
    if (isTails) printf("The coin shows tails.\n");
    else printf("The coin shows heads.\n");
    if (side == (isTails ? 't' : 'h')) {
        printf("You win!\n");
        balance = balance + bet;
        wins = wins + 1;
        if (wins > maxWins) maxWins = wins;
        return;
    }
    printf("You lose.\n");
    balance = balance - bet;
    wins = 0;
}

int main(void)
{
    int bet;
    srand(time(NULL));
    do {
        bet = 0;
        printf("You have %d coins.\nStake (0 to quit): ", balance);
        scanf("%d", &bet);
        if (bet > balance)
            printf("Invalid stake.\n");
        else if (bet != 0)
            toss(bet);
    } while (bet != 0 && balance > 0);
    if (balance <= 0) printf("You are broke.\n");
    printf("Final coins: %d\n", balance);
    printf("Longest winning streak: %d\n", maxWins);
    return 0;
}
