#include <stdio.h>

int main(void)
{
    char line[100], op;
    int a, b, done = 0;

    for (;;) {
        printf("Enter a calculation (q to quit): ");
        if (fgets(line, sizeof line, stdin) == NULL || line[0] == 'q')
            break;
        if (sscanf(line, "%d %c %d", &a, &op, &b) != 3) {
            printf("Error: expected number operator number.\n");
            continue;
        }
        if ((op == '/' || op == '%') && b == 0) {
            printf("Error: division by zero.\n");
            continue;
        }
        switch (op) {
        case '+': printf("Result: %d\n", a + b); break;
        case '-': printf("Result: %d\n", a - b); break;
        case '*': printf("Result: %d\n", a * b); break;
        case '/': printf("Result: %.2f\n", (double)a / b); break;
        case '%': printf("Result: %d\n", a % b); break;
        default:
            printf("Error: unknown operator %c.\n", op);
            continue;
        }
        done++;
    }
    printf("Calculations done: %d\n", done);
    return 0;
}
