#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    const char *faces[] = {"heads", "tails"};
    int wallet = 20, hot = 0, hottest = 0, wager = 1;
    char choice;

    srand(time(NULL));
    puts("Welcome to the coin casino, good luck!");
    while (wallet > 0 && wager != 0)
    {
        printf("Your wallet holds %d\n", wallet);
        printf("How much will you bet? Type 0 to leave: ");
        if (scanf("%d", &wager) != 1) wager = 0;
        if (wager < 0 || wager > wallet)
            puts("You can't bet that amount, try again");
        else if (wager > 0)
        {
            printf("Call it, h or t: ");
            scanf(" %c", &choice);
            int f = rand() % 2;
            printf("It landed on %s\n", faces[f]);
            if (f == (choice != 'h'))
            {
                puts("Nice one, you called it");
                wallet += wager;
                hot += 1;
                hottest = hot > hottest ? hot : hottest;
            }
            else
            {
                puts("Bad luck, wrong side");
                wallet -= wager;
                hot = 0;
            }
        }
    }
    if (wallet < 1) puts("Your money has all gone");
    printf("You walk away with %d\n", wallet);
    printf("Most wins in a row = %d\n", hottest);
    return 0;
}
