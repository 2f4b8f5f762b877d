#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main() {
    int c1, c2, c3, g1, g2, g3;
    int n = 1;
    srand(time(NULL));
    c1 = rand() % 6 + 1;
    c2 = rand() % 6 + 1;
    c3 = rand() % 6 + 1;
    printf("Crack the code: 3 digits from 1 to 6.\n");
    while (n <= 5) {
        printf("Try %d: ", n);
        scanf("%d %d %d", &g1, &g2, &g3);
        if (g1 < 1 || g1 > 6 || g2 < 1 || g2 > 6 || g3 < 1 || g2 > 6) {
            printf("Digits must be 1 to 6.\n");
        } else if (g1 == c1 && g2 == c2 && g3 == c3) {
            printf("Unlocked on try %d!\n", n);
            return 0;
        } else {
            if (g1 == c1) printf("Hint: ok");
            else if (g1 < c1) printf("Hint: up");
            else printf("Hint: down");
            if (g2 == c2) printf(" ok");
            else if (g2 < c2) printf(" up");
            else printf(" down");
            if (g3 == c3) printf(" ok\n");
            else if (g3 < c3) printf(" up\n");
            else printf(" down\n");
            n++;
        }
    }
    printf("Locked out. The code was %d %d %d.\n", c1, c2, c3);
    return 0;
}
