#include<stdio.h>
#include<stdlib.h>
#include<time.h>
int main()
{
    int R, i, die1, die2, sumA, sumB, A = 0, B = 0;
    for (;;)
    {
        printf("How many rounds (1-10)? ");
        scanf("%d", &R);
        if (1 <= R && R <= 10) break;
        printf("Please choose from 1 to 10.\n");
    }
    for (i = 1; i <= R; i++)
    {
        srand(time(NULL));
        printf("Round %d\n", i);
        die1 = (rand() % 6) + 1;
        die2 = (rand() % 6) + 1;
        sumA = die1 + die2;
        printf("You rolled %d + %d = %d\n", die1, die2, sumA);
        die1 = (rand() % 6) + 1;
        die2 = (rand() % 6) + 1;
        sumB = die1 + die2;
        printf("Computer rolled %d + %d = %d\n", die1, die2, sumB);
        if (sumA > sumB) { A = A + 1; printf("You win the round.\n"); }
        else if (sumB > sumA) { B = B + 1; printf("Computer wins the round.\n"); }
        else { printf("The round is a draw.\n"); }
    }
    printf("Final score: you %d, computer %d\n", A, B);
    if (A > B) { printf("You win the duel!\n"); }
    else if (B > A) { printf("Computer wins the duel!\n"); }
    else { printf("The duel is a draw.\n"); }
    return 0;
}
