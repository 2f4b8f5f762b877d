#include <ctype.h>
#include <stdio.h>

/* Tidy a name: single spaces, each word a capital then lower case. */
int main(void)
{
    char line[200], tidy[200], initials[400];
    int length = 0, words = 0, letters = 0, in_word = 0;

    printf("Enter a full name: ");
    if (fgets(line, sizeof line, stdin) == NULL)
        line[0] = '\0';

    for (int i = 0; line[i] != '\0'; i++) {
        unsigned char c = line[i];
        if (isspace(c)) {
            in_word = 0;
            continue;
        }
        if (in_word) {
            tidy[length++] = tolower(c);
        } else {
            if (words > 0)
                tidy[length++] = ' ';
            tidy[length++] = toupper(c);
            initials[2 * words] = toupper(c);
            initials[2 * words + 1] = '.';
            words++;
            in_word = 1;
        }
        if (isalpha(c))
            letters++;
    }
    tidy[length] = '\0';
    initials[2 * words] = '\0';

    if (words == 0) {
        printf("No name given.\n");
        return 0;
    }
    printf("Tidy name: %s\n", tidy);
    printf("Initials: %s\n", initials);
    printf("Words: %d\n", words);
    printf("Letters: %d\n", letters);
    return 0;
}
