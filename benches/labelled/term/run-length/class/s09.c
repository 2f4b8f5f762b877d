#include <stdio.h>
#include <string.h>

void doEncode(char s[], int size)
{
    int same = 1;
    for (int i = 1; i < size; i++) {
        if (s[i] == s[i - 1]) {
            same++;
        } else {
            printf("%d%c", same, s[i - 1]);
            same = 1;
        }
    }
}

void doDecode(char s[], int size)
{
    for (int i = 0; i < size; i++) {
        int number = 0;
        for (; s[i] >= '0' && s[i] <= '9'; i++)
            number = number * 10 + s[i] - '0';
        for (int j = 0; j < number && i < size; j++)
            printf("%c", s[i]);
    }
}

int main(int argc, char *argv[])
{
    char s[256] = "";
    if (argc == 2 && strcmp(argv[1], "encode") == 0) {
        printf("Enter a line: ");
        scanf("%255[^\n]", s);
        printf("Encoded: ");
        doEncode(s, strlen(s));
    } else if (argc == 2 && strcmp(argv[1], "decode") == 0) {
        printf("Enter a line: ");
        scanf("%255[^\n]", s);
        printf("Decoded: ");
        doDecode(s, strlen(s));
    } else {
        printf("Usage: rle encode|decode\n");
        return 1;
    }
    printf("\n");
    return 0;
}
