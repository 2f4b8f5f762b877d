// letter lab
#include <stdio.h>
#include <ctype.h>

int main()
{
    int letters[26];
    int numLetters = 0;
    int maxIndex = 0;
    char ch;

    for (int i = 0; i < 26; i++) {
        letters[i] = 0;
    }
    printf("Enter text:\n");
    while (scanf("%c", &ch) != EOF) {
        ch = tolower(ch);
        if (ch >= 'a' && ch < 'z') {
            letters[ch - 'a'] += 1;
            numLetters += 1;
        }
    }
    if (numLetters > 0) {
        for (int i = 0; i < 26; i++) {
            if (letters[i] > 0) {
                double percent = letters[i] * 100.0 / numLetters;
                printf("%c: %d (%.1f%%)\n", i + 'a', letters[i], percent);
            }
            if (letters[i] > letters[maxIndex]) {
                maxIndex = i;
            }
        }
        printf("Total letters: %d\n", numLetters);
        printf("Most common: %c\n", maxIndex + 'a');
    } else {
        printf("No letters found.\n");
    }
    return 0;
}
