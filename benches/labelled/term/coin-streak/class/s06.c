#include <stdio.h>
#include <stdlib.h>
int main()
{
    int stake;
    char c;
    printf("You have 20 coins.\n");
    printf("Stake (0 to quit): ");
    scanf("%d", &stake);
    printf("Heads or tails (h/t): ");
    scanf("%c", &c);
    // random goes here
    printf("The coin shows heads.\n");
    return 0;
}
