#include <stdio.h>
#include <string.h>

typedef struct { char title[32]; int games; int score; } Club;

int main(void)
{
    Club all[20], *next = all, *champ = all;
    printf("Welcome to the league calculator!\n");
    printf("Type each club followed by won, drawn, lost. Type END when you are done.\n");
    while (next < all + 20 && scanf("%31s", next->title) == 1)
    {
        int won, tied, beaten;
        if (strcmp(next->title, "END") == 0) break;
        scanf("%d %d %d", &won, &tied, &beaten);
        next->games = won + tied + beaten;
        next->score = tied + won * 3;
        next++;
    }
    if (next == all)
    {
        printf("The league is empty, nothing to show!\n");
        return 0;
    }
    printf("%-12s %6s %6s\n", "Club", "Games", "Pts");
    for (Club *c = all; c < next; c++)
    {
        printf("%-12s %6d %6d\n", c->title, c->games, c->score);
        if (c->score > champ->score) champ = c;
    }
    printf("Top of the table is %s on %d pts\n", champ->title, champ->score);
    return 0;
}
