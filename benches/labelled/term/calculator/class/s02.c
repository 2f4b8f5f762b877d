#include <stdio.h>
int main() {
    int a = 0, b = 0;
    char op;
    printf("Enter a calculation (q to quit): ");
    scanf("%d %c %d", &a, &op, &b);
    // TODO other operators
    printf("Result: %d\n", a + b);
    return 0;
}
