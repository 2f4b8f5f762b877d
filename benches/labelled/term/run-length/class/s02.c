#include <stdio.h>
#include <string.h>
#include <stdbool.h>
#include <ctype.h>

int main(int argc, char *argv[]) {
    bool encoding = argc == 2 && strcmp(argv[1], "encode") == 0;
    bool decoding = argc == 2 && strcmp(argv[1], "decode") == 0;
    char input[256] = "";
    int total = 0;

    if (!encoding && !decoding) {
        printf("Usage: rle encode|decode\n");
        return 0;
    }
    printf("Enter a line: ");
    scanf("%255[^\n]", input);
    if (encoding) printf("Encoded: ");
    if (decoding) printf("Decoded: ");
    for (char *ch = input; *ch != '\0'; ch++) {
        if (encoding) {
            total++;
            if (ch[1] == ch[0]) continue;
            printf("%d%c", total, *ch);
            total = 0;
        } else if (isdigit(*ch)) {
            total *= 10;
            total += *ch - '0';
        } else {
            while (total) { putchar(*ch); total--; }
        }
    }
    putchar('\n');
    return 0;
}
