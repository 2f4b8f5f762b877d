#include "input.h"

static int is_leap(int y)
{
    return y % 100 == 0 ? y % 400 == 0 : y % 4 == 0;
}

int main(void)
{
    int y = ask("Year: ");
    printf("%d is a %s year\n", y, is_leap(y) ? "leap" : "common");
    return 0;
}
