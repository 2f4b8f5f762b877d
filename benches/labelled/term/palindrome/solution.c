#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Only letters and digits count, and case is ignored. */
int is_palindrome(const char *text)
{
    int i = 0, j = (int)strlen(text) - 1;

    while (i < j) {
        if (!isalnum((unsigned char)text[i]))
            i++;
        else if (!isalnum((unsigned char)text[j]))
            j--;
        else if (tolower((unsigned char)text[i++]) != tolower((unsigned char)text[j--]))
            return 0;
    }
    return 1;
}

int main(void)
{
    char line[200];
    int lines = 0, found = 0;

    for (;;) {
        printf("Enter text (blank line to stop): ");
        if (fgets(line, sizeof line, stdin) == NULL || line[0] == '\n')
            break;
        line[strcspn(line, "\n")] = '\0';
        lines++;
        if (is_palindrome(line)) {
            printf("\"%s\" is a palindrome.\n", line);
            found++;
        } else {
            printf("\"%s\" is not a palindrome.\n", line);
        }
    }
    printf("Palindromes found: %d of %d\n", found, lines);
    return 0;
}
