#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int throwPair(char name[])
{
    int x = rand() % 6 + 1;
    int y = rand() % 6 + 1;
    printf("%s dice show %d and %d, making %d\n", name, x, y, x + y);
    return x + y;
}

int main(void)
{
    int games, human = 0, machine = 0;
    srand(time(NULL));
    printf("*** Welcome to the dice arena ***\n");
    while (1) {
        printf("Pick a match length between 1 and 10: ");
        scanf("%d", &games);
        if (games > 0 && games < 11) break;
        printf("No good, it has to be between 1 and 10\n");
    }
    for (int g = 1; g <= games; g++) {
        printf("-- Turn %d --\n", g);
        int h = throwPair("Your");
        int m = throwPair("My");
        if (h > m) { human++; printf("That point is yours\n"); }
        else if (m > h) { machine++; printf("That point is mine\n"); }
        else printf("Tied, nobody scores\n");
    }
    printf("It ends with %d for you and %d for me\n", human, machine);
    if (human > machine) printf("Congratulations, champion\n");
    else if (machine > human) printf("Bad luck, I beat you\n");
    else printf("We finish level\n");
    return 0;
}
