#include <stdio.h>
// marks lab
int main() {
    int mark, howMany = 0, sum = 0, highest = 0;
    float average;
    printf("Enter a mark (-1 to finish): ");
    scanf("%d", &mark);
    while (mark != -1) {
        if (mark < 0 || mark > 100) {
            printf("Invalid mark, must be between 0 and 100.\n");
        } else {
            howMany++;
            sum += mark;
            if (mark > highest) highest = mark;
        }
        printf("Enter a mark (-1 to finish): ");
        scanf("%d", &mark);
    }
    if (howMany == 0) {
        printf("No marks entered.\n");
        return 0;
    }
    average = sum / howMany;
    printf("Number of marks: %d\n", howMany);
    printf("Mean mark: %.2f\n", average);
    printf("Best mark: %d\n", highest);
    if (average >= 70) printf("Grade: A\n");
    else if (average >= 60) printf("Grade: B\n");
    else if (average >= 50) printf("Grade: C\n");
    else if (average >= 40) printf("Grade: D\n");
    else printf("Grade: F\n");
    return 0;
}
