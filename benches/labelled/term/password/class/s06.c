#include <stdio.h>
#include <ctype.h>
#include <string.h>

int count(char s[], int (*test)(int)) {
    int n = 0;
    for (size_t k = 0; k < strlen(s); k++)
        if (test(s[k])) n++;
    return n;
}

int main(void) {
    char entry[128] = "";
    int wrong = 0;
    printf("Password: ");
    scanf("%127s", entry);
    if (strlen(entry) <= 7) { wrong++; puts("Must have at least 8 characters."); }
    if (count(entry, isupper) < 1) { wrong++; puts("Needs an uppercase letter."); }
    if (count(entry, islower) < 1) { wrong++; puts("Needs a lowercase letter."); }
    if (count(entry, isdigit) < 1) { wrong++; puts("Needs a digit."); }
    if (count(entry, isspace) > 0) { wrong++; puts("Must not contain spaces."); }
    if (wrong > 0)
        printf("Password rejected. Rules failed: %d\n", wrong);
    else
        puts("Password accepted.");
    return 0;
}
