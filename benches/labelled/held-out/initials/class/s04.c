#include <stdio.h>
#include <string.h>
#include <ctype.h>

int main(void) {
    char buf[256] = "";
    char *part[128];
    int n = 0, alpha = 0;
    printf("Enter a full name: ");
    fgets(buf, 256, stdin);
    for (char *p = buf; *p; p++) {
        *p = tolower((unsigned char)*p);
        alpha += *p >= 'a' && *p <= 'z';
    }
    for (char *t = strtok(buf, " \t\r\n"); t; t = strtok(NULL, " \t\r\n")) {
        *t = toupper((unsigned char)*t);
        part[n++] = t;
    }
    if (!n) {
        puts("No name given.");
    } else {
        printf("Tidy name:");
        for (int i = 0; i < n; i++) printf(" %s", part[i]);
        printf("\nInitials: ");
        for (int i = 0; i < n; i++) printf("%c.", *part[i]);
        printf("\nWords: %d\nLetters: %d\n", n, alpha);
    }
    return 0;
}
