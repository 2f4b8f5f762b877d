#include <stdio.h>

long next(long value)
{
    if (value % 2 == 0)
        return value / 2;
    return value * 3 + 1;
}

int main(void)
{
    long value = 0, highest = 1;
    int terms = 1;

    printf("Hello! Let's watch some hailstones fall.\n");
    printf("Where shall we begin? ");
    scanf("%ld", &value);
    if (value > 1000000 || value < 1)
    {
        printf("Sorry, I only accept values between 1 and 1000000!\n");
        return 0;
    }
    printf("Here is the path it takes\n");
    for (; value != 1; value = next(value), terms++)
    {
        printf("%ld%c", value, terms % 10 == 0 ? '\n' : ' ');
        if (highest < value)
            highest = value;
    }
    printf("1\n");
    printf("That was %d terms in all.\n", terms);
    printf("The highest value reached was %ld.\n", highest);
    return 0;
}
