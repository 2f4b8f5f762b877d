// Wrong: checks its arguments, and does nothing else.
#include <stdio.h>

int main(int argc, char *argv[])
{
    if (argc != 2) { printf("Usage: salvage CARD\n"); return 1; }
    if (!fopen(argv[1], "rb")) { printf("Cannot read the card\n"); return 1; }
    return 0;
}
