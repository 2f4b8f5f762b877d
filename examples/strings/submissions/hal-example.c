#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int count_vowels(const char *text)
{
    int seen[256] = {0};
    for (size_t n = 0; n < strlen(text); n++)
        seen[(unsigned char)text[n]]++;
    return seen['a'] + seen['e'] + seen['i'] + seen['o'] + seen['u']
         + seen['A'] + seen['E'] + seen['I'] + seen['O'] + seen['U'];
}

void reverse(char *text)
{
    size_t top = 0;
    char *stack = malloc(strlen(text) + 1);
    for (; text[top]; top++)
        stack[top] = text[top];
    while (top > 0)
        *text++ = stack[--top];
    free(stack);
}

bool is_palindrome(const char *text)
{
    size_t from_end = strlen(text);
    for (size_t n = 0; text[n]; n++)
        if (text[n] != text[--from_end])
            return false;
    return true;
}

int index_of(const char *text, char wanted)
{
    int position = -1;
    for (int n = 0; text[n]; n++)
        if (text[n] == wanted)
            position = n;
    return position;
}

void join(char *out, const char *left, const char *right)
{
    size_t written = 0;
    for (size_t n = 0; left[n]; n++)
        out[written++] = left[n];
    for (size_t n = 0; right[n]; n++)
        out[written++] = right[n];
}

char *repeat(const char *text, int times)
{
    char *grown = calloc(1, 1);
    for (int n = 1; n <= times; n++) {
        grown = realloc(grown, n * strlen(text) + 1);
        strcat(grown, text);
    }
    return grown;
}
