#include <stdio.h>
#include <string.h>
#include <ctype.h>

int main() {
    char password[100];
    int hasUpper = 0, hasLower = 0, hasDigit = 0, hasSpace = 0;
    printf("Password: ");
    fgets(password, 100, stdin);
    int length = strlen(password);

    for (int i = 0; i < length; i++) {
        if (isdigit(password[i])) hasDigit = 1;
        else if (islower(password[i])) hasLower = 1;
        else if (isupper(password[i])) hasUpper = 1;
        else if (password[i] == ' ') hasSpace = 1;
    }
    int tooShort = length < 8;
    if (tooShort) printf("Must have at least 8 characters.\n");
    if (!hasUpper) printf("Needs an uppercase letter.\n");
    if (!hasLower) printf("Needs a lowercase letter.\n");
    if (!hasDigit) printf("Needs a digit.\n");
    if (hasSpace) printf("Must not contain spaces.\n");

    int errors = tooShort + !hasUpper + !hasLower + !hasDigit + hasSpace;
    if (errors == 0) {
        printf("Password accepted.\n");
    } else {
        printf("Password rejected. Rules failed: %d\n", errors);
    }
    return 0;
}
