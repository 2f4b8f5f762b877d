#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int pick(int low, int high) {
    return low + (int)(rand() / (RAND_MAX + 1.0) * (high - low + 1));
}

int ask(int number) {
    int left = pick(1, 9);
    int right = pick(1, 9);
    int reply = 0;
    printf("Question %d: %d + %d = ", number, left, right);
    scanf("%d", &reply);
    if (reply != left + right) {
        printf("Wrong, the answer is %d.\n", left + right);
        return 0;
    }
    puts("Correct!");
    return 1;
}

int how_many(void) {
    int n;
    printf("How many questions (1-10)? ");
    if (scanf("%d", &n) != 1) exit(1);
    if (n > 0 && n < 11) return n;
    puts("Out of range.");
    return how_many();
}

int main(void) {
    srand((unsigned)time(0));
    int n = how_many(), good = 0, done = 0;
    while (done < n) good += ask(++done);
    printf("Score: %d out of %d (%d%%)\n", good, n, good * 100 / n);
    return 0;
}
