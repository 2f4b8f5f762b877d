#include <limits.h>
#include "input.h"

int main(void)
{
    int best = INT_MIN;
    for (int left = ask(""); left > 0; left--) {
        int n = ask("");
        best = n > best ? n : best;
    }
    printf("%d\n", best);
    return 0;
}
