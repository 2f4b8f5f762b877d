/* Read text to the end of input and count each letter, ignoring case.
   List the letters that occur with their share of all letters, then the total
   and the most common letter (the first in the alphabet if there is a tie). */
#include <ctype.h>
#include <stdio.h>

int main(void)
{
    int count[26] = {0};
    int total = 0, c;

    printf("Enter text:\n");
    while ((c = getchar()) != EOF) {
        if (isalpha(c)) {
            count[tolower(c) - 'a']++;
            total++;
        }
    }
    if (total == 0) {
        printf("No letters found.\n");
        return 0;
    }

    int best = 0;
    for (int i = 0; i < 26; i++) {
        if (count[i] > 0)
            printf("%c: %d (%.1f%%)\n", 'a' + i, count[i], 100.0 * count[i] / total);
        if (count[i] > count[best])
            best = i;
    }
    printf("Total letters: %d\n", total);
    printf("Most common: %c\n", 'a' + best);
    return 0;
}
