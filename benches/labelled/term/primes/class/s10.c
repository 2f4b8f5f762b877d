#include <stdio.h>

int smallestDivisor(int x)
{
    int d = 2;
    while (x % d != 0)
        d++;
    return d;
}

int main()
{
    int top, howMany = 0;
    printf("Welcome to the prime explorer!\n");
    printf("Pick a limit between 2 and 1000 > ");
    scanf("%d", &top);
    if (top > 1000 || top < 2) {
        printf("Sorry, I cannot work with that limit.\n");
        return 0;
    }
    printf("Here is every prime as far as %d\n", top);
    for (int x = 2; x <= top; x++) {
        if (smallestDivisor(x) == x) {
            if (howMany && howMany % 10 == 0)
                printf("\n");
            printf("%4d", x);
            howMany++;
        }
    }
    printf("\nThat makes %d in all.\n", howMany);
    printf("Broken down, %d = %d", top, smallestDivisor(top));
    top /= smallestDivisor(top);
    for (; top > 1; top /= smallestDivisor(top))
        printf(" x %d", smallestDivisor(top));
    printf("\n");
    return 0;
}
