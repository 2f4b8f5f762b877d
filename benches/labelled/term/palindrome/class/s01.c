#include <stdio.h>
#include <string.h>
#include <ctype.h>
int main() {
    char input[150], copy[150];
    int pals = 0, amount = 0;
    for (;;) {
        printf("Enter text (blank line to stop): ");
        amount++;
        if (!fgets(input, 150, stdin) || input[0] == '\n')
            break;
        input[strcspn(input, "\n")] = '\0';
        int size = 0, agree = 0;
        for (int n = 0; input[n]; n++)
            if (input[n] != ' ')
                copy[size++] = tolower(input[n]);
        for (int n = 0; n < size; n++)
            if (copy[n] == copy[size - n - 1])
                agree++;
        printf("\"%s\" is ", input);
        if (agree == size) pals++;
        else printf("not ");
        printf("a palindrome.\n");
    }
    printf("Palindromes found: %d of %d\n", pals, amount);
}
