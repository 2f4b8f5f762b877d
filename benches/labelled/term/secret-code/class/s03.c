#include <stdio.h>
#include <stdlib.h>
#include <time.h>

const char *hint(int guess, int real) {
    if (guess == real) return "ok";
    return guess < real ? "up" : "down";
}

int legal(int d) { return d >= 1 && d <= 6; }

int main(void) {
    srand((unsigned)time(0));
    int all = rand() % 216;
    int x = all / 36 + 1, y = all / 6 % 6 + 1, z = all % 6 + 1;
    puts("Crack the code: 3 digits from 1 to 6.");
    for (int turn = 1; turn <= 5; turn++) {
        int a, b, c;
        for (;;) {
            printf("Try %d: ", turn);
            if (scanf("%d %d %d", &a, &b, &c) < 3) return 1;
            if (legal(a) && legal(b) && legal(c)) break;
            puts("Digits must be 1 to 6.");
        }
        if (a == x && b == y && c == z) {
            printf("Unlocked on try %d!\n", turn);
            return 0;
        }
        printf("Hint: %s %s %s\n", hint(a, x), hint(b, y), hint(c, z));
    }
    printf("Locked out. The code was %d %d %d.\n", x, y, z);
    return 0;
}
