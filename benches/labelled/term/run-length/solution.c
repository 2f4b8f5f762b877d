#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* The text holds no digits. "aaab" is encoded as "3a1b". */
static void encode(const char *s)
{
    int i = 0;
    while (s[i] != '\0') {
        int run = 1;
        while (s[i + run] == s[i])
            run++;
        printf("%d%c", run, s[i]);
        i += run;
    }
}

static void decode(const char *s)
{
    int count = 0;
    for (int i = 0; s[i] != '\0'; i++) {
        if (isdigit((unsigned char)s[i])) {
            count = count * 10 + (s[i] - '0');
        } else {
            for (int k = 0; k < count; k++)
                putchar(s[i]);
            count = 0;
        }
    }
}

int main(int argc, char *argv[])
{
    char line[256] = "";

    if (argc != 2 || (strcmp(argv[1], "encode") != 0 && strcmp(argv[1], "decode") != 0)) {
        printf("Usage: rle encode|decode\n");
        return 1;
    }
    printf("Enter a line: ");
    if (fgets(line, sizeof line, stdin) != NULL)
        line[strcspn(line, "\n")] = '\0';

    if (strcmp(argv[1], "encode") == 0) {
        printf("Encoded: ");
        encode(line);
    } else {
        printf("Decoded: ");
        decode(line);
    }
    printf("\n");
    return 0;
}
