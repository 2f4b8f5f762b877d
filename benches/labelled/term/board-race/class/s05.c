#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int throwDie() {
    return rand() % 6;
}

void special(int *p) {
    int old = *p;
    if (old == 4) *p = 11;
    if (old == 9) *p = 15;
    if (old == 13) *p = 6;
    if (old == 18) *p = 10;
    if (*p > old) printf("Ladder! Climb to square %d\n", *p);
    if (*p < old) printf("Snake! Slide to square %d\n", *p);
}

int main() {
    int size, tries, me = 0, n = 0;
    srand(time(NULL));
    printf("Track length (20-60): ");
    scanf("%d", &size);
    printf("Turns allowed: ");
    scanf("%d", &tries);
    if (size > 60 || size < 20 || tries <= 0) {
        printf("Invalid settings.\n");
        return 0;
    }
    while (tries-- > 0 && me != size) {
        int r = throwDie();
        me += r;
        n++;
        if (me > size) me = size;
        printf("Turn %d: rolled %d, now on square %d\n", n, r, me);
        special(&me);
    }
    if (me != size) printf("Out of turns, %d squares short.\n", size - me);
    else printf("Finished in %d turns.\n", n);
}
