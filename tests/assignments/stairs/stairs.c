#include <ask.h>
#include <stdio.h>

int main(void)
{
    string name = ask_string("Name: ");
    int steps;
    do {
        steps = ask_int("Steps: ");
    } while (steps < 1 || steps > 8);
    printf("Blocks for %s: %d\n", name, steps * (steps + 1) / 2);
    return 0;
}
