#include <stdio.h>

void reduce(int *up, int *down)
{
    int best = 1;
    for (int t = 1; t <= *down; t++)
        if (*up % t == 0 && *down % t == 0)
            best = t;
    *up /= best;
    *down /= best;
}

void say(char text[], int up, int down)
{
    reduce(&up, &down);
    printf("%s %d", text, up);
    if (down != 1)
        printf("/%d", down);
    printf("\n");
}

int main(void)
{
    int upA, downA, upB, downB;
    printf("*** Welcome to Fraction Helper ***\n");
    printf("Type a fraction, with a slash > ");
    scanf("%d/%d", &upA, &downA);
    printf("Now type another > ");
    scanf("%d/%d", &upB, &downB);
    if (downA <= 0 || downB <= 0) {
        printf("Oops, the bottom numbers have to be above zero!\n");
    } else {
        say("Added together they make", upA * downB + upB * downA, downA * downB);
        say("Multiplied they make", upA * upB, downA * downB);
        if (upA * downB == upB * downA) printf("Both have the same value.\n");
        else if (upA * downB > upB * downA) printf("Your first one is bigger.\n");
        else printf("Your second one is bigger.\n");
    }
    return 0;
}
