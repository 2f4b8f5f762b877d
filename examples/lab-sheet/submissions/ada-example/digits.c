#include "input.h"

static int digit_sum(int n)
{
    return n < 10 ? n : n % 10 + digit_sum(n / 10);
}

int main(void)
{
    printf("Sum of digits: %d\n", digit_sum(ask("Number: ")));
    return 0;
}
