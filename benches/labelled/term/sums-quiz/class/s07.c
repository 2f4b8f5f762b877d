#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main() {
    int amount, num1, num2, userAnswer;
    int correct = 0, counter = 1;
    srand(time(NULL));

    printf("How many questions (1-10)? ");
    scanf("%d", &amount);
    if (amount < 1 || amount > 10) {
        printf("Out of range.\n");
        printf("How many questions (1-10)? ");
        scanf("%d", &amount);
    }
    while (counter <= amount) {
        num1 = (rand() % 9) + 1;
        num2 = (rand() % 9) + 1;
        int result = num1 + num2;
        printf("Question %d: %d + %d = ", counter, num1, num2);
        scanf("%d", &userAnswer);
        if (userAnswer == result) {
            printf("Correct!\n");
            correct = correct + 1;
        } else {
            printf("Wrong, the answer is %d.\n", result);
        }
        counter++;
    }
    printf("Score: %d out of %d (%d%%)\n", correct, amount, correct * 100 / amount);
    return 0;
}
