#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool is_vowel(char c)
{
    c = tolower((unsigned char)c);
    return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
}

int count_vowels(const char *text)
{
    int total = 0;
    while (*text)
        total += is_vowel(*text++);
    return total;
}

void reverse(char *text)
{
    char *end = text + strlen(text);
    while (end - text > 1) {
        char c = *--end;
        *end = *text;
        *text++ = c;
    }
}

bool is_palindrome(const char *text)
{
    const char *end = text + strlen(text);
    while (end - text > 1)
        if (*text++ != *--end)
            return false;
    return true;
}

int index_of(const char *text, char wanted)
{
    for (const char *p = text; *p; p++)
        if (*p == wanted)
            return p - text;
    return -1;
}

void join(char *out, const char *left, const char *right)
{
    while (*left)
        *out++ = *left++;
    while (*right)
        *out++ = *right++;
    *out = '\0';
}

char *repeat(const char *text, int times)
{
    size_t size = strlen(text);
    char *copies = calloc(size * times + 1, 1);
    for (int k = 0; copies && k < times; k++)
        memcpy(copies + k * size, text, size);
    return copies;
}
