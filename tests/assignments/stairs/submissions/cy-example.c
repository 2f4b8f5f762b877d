#include <stdio.h>
#include "ask.h"

int height(void)
{
    while (1)
    {
        int h = ask_int("How many steps? ");
        if (h >= 1 && h <= 8)
            return h;
    }
}

int main(void)
{
    char *who = ask_string("Name: ");
    int total = 0;
    for (int row = height(); row > 0; row--)
        total += row;
    printf("Blocks for %s: %i\n", who, total);
}
