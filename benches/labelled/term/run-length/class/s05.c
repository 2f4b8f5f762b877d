#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void help(void) {
    printf("Please run me with one word, either encode or decode.\n");
    exit(1);
}

int main(int argc, char *argv[]) {
    char msg[512] = "";
    if (argc != 2) help();
    int squash = strcmp(argv[1], "encode") == 0;
    if (!squash && strcmp(argv[1], "decode") != 0) help();

    printf("Welcome to the text squasher!\n");
    printf("Type your message > ");
    scanf("%511[^\n]", msg);
    char *at = msg;
    printf(squash ? "The short form is " : "The full text is ");
    while (*at) {
        if (squash) {
            char *first = at;
            while (*at == *first) at++;
            printf("%d%c", (int)(at - first), *first);
        } else {
            int amount = 0;
            while ('0' <= *at && *at <= '9') amount = amount * 10 + (*at++ - '0');
            if (!*at) break;
            for (int r = 0; r < amount; r++) putchar(*at);
            at++;
        }
    }
    printf("\n");
    return 0;
}
