#include "input.h"

int main(void)
{
    int below = 0;
    for (int n = ask(""); n; n = ask(""))
        below += n < 0;
    printf("Negative numbers: %d\n", below);
    return 0;
}
