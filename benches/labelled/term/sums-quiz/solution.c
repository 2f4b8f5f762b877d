/* Asks random sums of two numbers from 1 to 9 and scores the answers. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    int questions, score = 0;

    srand(time(NULL));
    for (;;) {
        printf("How many questions (1-10)? ");
        if (scanf("%d", &questions) != 1)
            return 1;
        if (questions >= 1 && questions <= 10)
            break;
        printf("Out of range.\n");
    }

    for (int q = 1; q <= questions; q++) {
        int a = rand() % 9 + 1;
        int b = rand() % 9 + 1;
        int answer;
        printf("Question %d: %d + %d = ", q, a, b);
        if (scanf("%d", &answer) != 1)
            return 1;
        if (answer == a + b) {
            printf("Correct!\n");
            score++;
        } else {
            printf("Wrong, the answer is %d.\n", a + b);
        }
    }
    printf("Score: %d out of %d (%d%%)\n", score, questions, 100 * score / questions);
    return 0;
}
