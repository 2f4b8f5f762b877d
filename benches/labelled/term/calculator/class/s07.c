#include <stdio.h>

int calc(int x, char s, int y) {
    switch (s) {
        case '+':
            printf("Result: %d\n", x + y);
            return 1;
        case '-':
            printf("Result: %d\n", x - y);
            return 1;
        case '*':
            printf("Result: %d\n", x * y);
            return 1;
        case '/':
            if (y == 0) break;
            printf("Result: %.2f\n", (double)(x / y));
            return 1;
        case '%':
            if (y == 0) break;
            printf("Result: %d\n", x % y);
            return 1;
        default:
            printf("Error: unknown operator %c.\n", s);
            return 0;
    }
    printf("Error: division by zero.\n");
    return 0;
}

int main() {
    char input[64], s;
    int x, y, total = 0;
    do {
        printf("Enter a calculation (q to quit): ");
        fgets(input, 64, stdin);
        if (sscanf(input, "%d %c %d", &x, &s, &y) == 3) total += calc(x, s, y);
        else if (input[0] != 'q') printf("Error: expected number operator number.\n");
    } while (input[0] != 'q');
    printf("Calculations done: %d\n", total);
    return 0;
}
