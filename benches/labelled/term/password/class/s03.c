#include <stdio.h>

int main(void)
{
    const char *text[5] = {
        "Must have at least 8 characters", "Needs an uppercase letter",
        "Needs a lowercase letter", "Needs a digit", "Must not contain spaces"
    };
    int broken[5] = {1, 1, 1, 1, 0};
    int ch, seen = 0, n = 0;

    printf("Password: ");
    while ((ch = getchar()) != EOF && ch != '\n') {
        if (++seen == 8) broken[0] = 0;
        if ('A' <= ch && ch <= 'Z') broken[1] = 0;
        if ('a' <= ch && ch <= 'z') broken[2] = 0;
        if ('0' <= ch && ch <= '9') broken[3] = 0;
        if (ch == ' ') broken[4] = 1;
    }
    for (int r = 0; r < 5; r++)
        if (broken[r]) {
            printf("%s.\n", text[r]);
            n++;
        }
    if (n) printf("Password rejected. Rules failed: %d\n", n);
    else puts("Password accepted.");
    return 0;
}
