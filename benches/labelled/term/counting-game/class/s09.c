#include <stdio.h>
int main() {
    int input, x, t1 = 0, t2 = 0, t3 = 0, t4 = 0;
    printf("Count up to: ");
    scanf("%d", &input);
    if (input < 1 && input > 100) {
        printf("The limit must be between 1 and 100.\n");
        return 0;
    }
    x = 0;
    while (x < input) {
        x++;
        if (x % 5 == 0 && x % 3 == 0)
            { t3++; printf("FizzBuzz\n"); }
        else if (x % 3 == 0)
            { t1++; printf("Fizz\n"); }
        else if (x % 5 == 0)
            { t2++; printf("Buzz\n"); }
        else
            printf("%d\n", x);
            t4++;
    }
    printf("Fizz total: %d\n", t1);
    printf("Buzz total: %d\n", t2);
    printf("FizzBuzz total: %d\n", t3);
    printf("Plain numbers: %d\n", t4);
    return 0;
}
