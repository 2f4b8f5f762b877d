#include <stdio.h>
#include <string.h>
#include <ctype.h>

int main(void)
{
    char phrase[300], stack[300];
    int tried = 0, winners = 0;
    printf("Hello and welcome to the mirror test!\n");
    while (1) {
        printf("Give me a phrase, or just press return to finish > ");
        if (fgets(phrase, 300, stdin) == NULL) break;
        phrase[strcspn(phrase, "\n")] = 0;
        if (strlen(phrase) == 0) break;
        int top = 0, wrong = 0;
        for (char *c = phrase; *c; c++)
            if (isalnum(*c)) stack[top++] = tolower(*c);
        for (char *c = phrase; *c; c++)
            if (isalnum(*c) && stack[--top] != tolower(*c)) wrong++;
        tried++;
        if (wrong) {
            printf("Nope, \"%s\" changes when you reverse it\n", phrase);
        } else {
            printf("Yes! \"%s\" reads the same both ways\n", phrase);
            winners++;
        }
    }
    printf("%d out of your %d phrases passed the test\n", winners, tried);
    return 0;
}
