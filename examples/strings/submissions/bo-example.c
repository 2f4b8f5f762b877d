// Strings lab, Bo Example
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <stdbool.h>

int count_vowels(const char *s) {
    int n = 0;
    for (int i = 0; s[i]; i++) {
        switch (s[i]) {
        case 'a': case 'e': case 'i': case 'o': case 'u':
        case 'A': case 'E': case 'I': case 'O': case 'U':
            n++;
        }
    }
    return n;
}

void reverse(char *s) {
    for (int a = 0, b = (int)strlen(s) - 1; a < b; a++, b--) {
        char t = s[a];
        s[a] = s[b];
        s[b] = t;
    }
}

bool is_palindrome(const char *s) {
    char backwards[strlen(s) + 1];
    strcpy(backwards, s);
    reverse(backwards);
    return strcmp(s, backwards) == 0;
}

int index_of(const char *s, char c) {
    int i = 0;
    while (s[i] && s[i] != c) i++;
    return s[i] ? i : -1;
}

void join(char *dest, const char *a, const char *b) {
    sprintf(dest, "%s%s", a, b);
}

// the caller frees it
char *repeat(const char *s, int n) {
    int len = strlen(s);
    char *r = malloc(len * n);
    for (int i = 0; i < len * n; i++) {
        r[i] = s[i % len];
    }
    r[len * n] = '\0';
    return r;
}
