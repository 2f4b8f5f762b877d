#include <stdio.h>
#include <ctype.h>

int main(void) {
    int c;
    flockfile(stdin);
    while ((c = getc_unlocked(stdin)) != EOF)
        putchar_unlocked(toupper(c));
    funlockfile(stdin);
    return 0;
}
