#include <stdlib.h>

#include "grader.h"

int coins(int cents);

int count(int argc, char **argv)
{
    int cents = argc > 1 ? atoi(argv[1]) : 0;

    grader_report("coins(%d) returned %d", cents, coins(cents));
    return 0;
}
