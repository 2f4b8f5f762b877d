#include <ctype.h>
#include <stdio.h>

int main(void)
{
    int c, count = 0;

    while ((c = getchar()) != '\n' && c != EOF) {
        c = tolower(c);
        if (c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u')
            count++;
    }
    printf("Vowels: %d\n", count);
    return 0;
}
