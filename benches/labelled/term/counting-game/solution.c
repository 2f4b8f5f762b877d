#include <stdio.h>

int main(void)
{
    int n;
    int fizz = 0, buzz = 0, both = 0, plain = 0;

    printf("Count up to: ");
    if (scanf("%d", &n) != 1 || n < 1 || n > 100) {
        printf("The limit must be between 1 and 100.\n");
        return 0;
    }

    for (int i = 1; i <= n; i++) {
        if (i % 15 == 0) {
            printf("FizzBuzz\n");
            both++;
        } else if (i % 3 == 0) {
            printf("Fizz\n");
            fizz++;
        } else if (i % 5 == 0) {
            printf("Buzz\n");
            buzz++;
        } else {
            printf("%d\n", i);
            plain++;
        }
    }

    printf("Fizz total: %d\n", fizz);
    printf("Buzz total: %d\n", buzz);
    printf("FizzBuzz total: %d\n", both);
    printf("Plain numbers: %d\n", plain);
    return 0;
}
