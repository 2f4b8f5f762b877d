#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int human(int pile) {
    int n;
    while (1) {
        printf("Sticks left: %d\nYour move (1-3): ", pile);
        if (scanf("%d", &n) != 1) exit(1);
        if (n >= 1 && n <= 3 && n <= pile) return n;
        puts("You cannot take that many.");
    }
}

int machine(int pile) {
    int n = 1 + (int)(3.0 * rand() / (RAND_MAX + 1.0));
    n = n < pile ? n : pile;
    printf("Computer takes %d.\n", n);
    return n;
}

int main(void) {
    int pile, mine = 0;
    srand((unsigned)time(0));
    printf("How many sticks (5-30)? ");
    if (scanf("%d", &pile) != 1) return 1;
    if (pile > 30 || pile < 5) {
        puts("The game needs 5 to 30 sticks.");
        return 0;
    }
    while (pile > 0) {
        mine = !mine;
        pile -= mine ? human(pile) : machine(pile);
    }
    printf("%s took the last stick. You %s!\n", mine ? "You" : "Computer", mine ? "win" : "lose");
    return 0;
}
