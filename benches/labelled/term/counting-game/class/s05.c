#include <stdio.h>

int divides(int d, int v) { return v % d == 0; }

int main(void) {
    int end, f = 0, b = 0, fb = 0, rest = 0;
    printf("Count up to: ");
    scanf("%d", &end);
    if (end <= 0 || end >= 100) {
        puts("The limit must be between 1 and 100.");
        return 0;
    }
    for (int v = 1; v <= end; ++v) {
        if (divides(3, v) && divides(5, v)) {
            ++fb; puts("FizzBuzz");
        } else if (divides(5, v)) {
            ++b; puts("Buzz");
        } else if (divides(3, v)) {
            ++f; puts("Fizz");
        } else {
            ++rest; printf("%d\n", v);
        }
    }
    printf("Fizz total: %d\nBuzz total: %d\n", f, b);
    printf("FizzBuzz total: %d\nPlain numbers: %d\n", fb, rest);
    return 0;
}
