#include <stdio.h>
#include <string.h>
#include <ctype.h>

int tidy(char in[], char out[]) {
    int length = 0;
    for (int i = 0; in[i] != '\0'; i++) {
        if (isalpha(in[i])) {
            out[length] = tolower(in[i]);
            length++;
        }
    }
    return length;
}

int main() {
    char sentence[200], clean[200];
    int numPal = 0, numLines = 0;
    printf("Enter text (blank line to stop): ");
    while (fgets(sentence, 200, stdin) != NULL && sentence[0] != '\n') {
        sentence[strcspn(sentence, "\n")] = '\0';
        int lo = 0, hi = tidy(sentence, clean) - 1;
        while (lo < hi && clean[lo] == clean[hi]) {
            lo++;
            hi--;
        }
        if (lo >= hi) {
            numPal++;
            printf("\"%s\" is a palindrome.\n", sentence);
        } else {
            printf("\"%s\" is not a palindrome.\n", sentence);
        }
        numLines++;
        printf("Enter text (blank line to stop): ");
    }
    printf("Palindromes found: %d of %d\n", numPal, numLines);
    return 0;
}
