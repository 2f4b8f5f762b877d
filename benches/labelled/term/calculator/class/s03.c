#include <stdio.h>

void answer(int first, char what, int second)
{
    if (what == '+')
        printf("Result: %d\n", first + second);
    else if (what == '-')
        printf("Result: %d\n", second - first);
    else if (what == '*')
        printf("Result: %d\n", first * second);
    else if (what == '/' || what == '%') {
        if (second == 0) printf("Error: division by zero.\n");
        else if (what == '%') printf("Result: %d\n", first % second);
        else printf("Result: %.2f\n", (double)first / (double)second);
    } else
        printf("Error: unknown operator %c.\n", what);
}

int main(void)
{
    char typed[90], what;
    int first, second, counter = 0, running = 1;
    while (running) {
        printf("Enter a calculation (q to quit): ");
        fgets(typed, 90, stdin);
        if (typed[0] == 'q') {
            running = 0;
        } else if (sscanf(typed, "%d %c %d", &first, &what, &second) == 3) {
            answer(first, what, second);
            counter++;
        } else {
            printf("Error: expected number operator number.\n");
        }
    }
    printf("Calculations done: %d\n", counter);
    return 0;
}
