/* Checks one line against the password rules and says which fail. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    char line[128] = "";
    int upper = 0, lower = 0, digit = 0, space = 0, failed = 0;

    printf("Password: ");
    fgets(line, sizeof line, stdin);
    line[strcspn(line, "\n")] = '\0';

    for (int i = 0; line[i] != '\0'; i++) {
        unsigned char c = line[i];
        if (isupper(c))
            upper++;
        else if (islower(c))
            lower++;
        else if (isdigit(c))
            digit++;
        else if (c == ' ')
            space++;
    }

    if (strlen(line) < 8) {
        printf("Must have at least 8 characters.\n");
        failed++;
    }
    if (upper == 0) {
        printf("Needs an uppercase letter.\n");
        failed++;
    }
    if (lower == 0) {
        printf("Needs a lowercase letter.\n");
        failed++;
    }
    if (digit == 0) {
        printf("Needs a digit.\n");
        failed++;
    }
    if (space > 0) {
        printf("Must not contain spaces.\n");
        failed++;
    }
    if (failed == 0)
        printf("Password accepted.\n");
    else
        printf("Password rejected. Rules failed: %d\n", failed);
    return 0;
}
