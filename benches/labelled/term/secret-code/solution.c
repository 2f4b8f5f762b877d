/* Crack a code of three digits, each 1 to 6, in five tries. A guess with a digit
   outside 1-6 costs no try. The code is shown only on losing. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    int code[3], g[3], tries = 0;

    srand(time(NULL));
    for (int i = 0; i < 3; i++)
        code[i] = rand() % 6 + 1;

    printf("Crack the code: 3 digits from 1 to 6.\n");
    while (tries < 5) {
        int bad = 0, exact = 0;
        printf("Try %d: ", tries + 1);
        for (int i = 0; i < 3; i++) {
            if (scanf("%d", &g[i]) != 1)
                return 1;
            bad += g[i] < 1 || g[i] > 6;
            exact += g[i] == code[i];
        }
        if (bad) {
            printf("Digits must be 1 to 6.\n");
            continue;
        }
        tries++;
        if (exact == 3) {
            printf("Unlocked on try %d!\n", tries);
            return 0;
        }
        printf("Hint:");
        for (int i = 0; i < 3; i++)
            printf(" %s", g[i] < code[i] ? "up" : g[i] > code[i] ? "down" : "ok");
        printf("\n");
    }
    printf("Locked out. The code was %d %d %d.\n", code[0], code[1], code[2]);
    return 0;
}
