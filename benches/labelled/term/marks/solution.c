#include <stdio.h>

#define SENTINEL -1

char letter(double mean)
{
    if (mean >= 70) return 'A';
    if (mean >= 60) return 'B';
    if (mean >= 50) return 'C';
    if (mean >= 40) return 'D';
    return 'F';
}

int main(void)
{
    int mark, count = 0, total = 0, best = 0;

    for (;;) {
        printf("Enter a mark (-1 to finish): ");
        if (scanf("%d", &mark) != 1 || mark == SENTINEL)
            break;
        if (mark < 0 || mark > 100) {
            printf("Invalid mark, must be between 0 and 100.\n");
            continue;
        }
        count++;
        total += mark;
        if (mark > best)
            best = mark;
    }
    if (count == 0) {
        printf("No marks entered.\n");
        return 0;
    }
    double mean = (double)total / count;
    printf("Number of marks: %d\n", count);
    printf("Mean mark: %.2f\n", mean);
    printf("Best mark: %d\n", best);
    printf("Grade: %c\n", letter(mean));
    return 0;
}
