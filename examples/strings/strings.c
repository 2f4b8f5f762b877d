/* Six functions on strings. */

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int count_vowels(const char *text)
{
    int count = 0;
    for (int i = 0; text[i] != '\0'; i++) {
        if (strchr("aeiouAEIOU", text[i]) != NULL) {
            count++;
        }
    }
    return count;
}

void reverse(char *text)
{
    size_t length = strlen(text);
    for (size_t i = 0; i < length / 2; i++) {
        char kept = text[i];
        text[i] = text[length - 1 - i];
        text[length - 1 - i] = kept;
    }
}

bool is_palindrome(const char *text)
{
    size_t length = strlen(text);
    for (size_t i = 0; i < length / 2; i++) {
        if (text[i] != text[length - 1 - i]) {
            return false;
        }
    }
    return true;
}

int index_of(const char *text, char wanted)
{
    for (int i = 0; text[i] != '\0'; i++) {
        if (text[i] == wanted) {
            return i;
        }
    }
    return -1;
}

void join(char *out, const char *left, const char *right)
{
    strcpy(out, left);
    strcat(out, right);
}

char *repeat(const char *text, int times)
{
    char *result = malloc(strlen(text) * times + 1);
    if (result == NULL) {
        return NULL;
    }
    result[0] = '\0';
    for (int i = 0; i < times; i++) {
        strcat(result, text);
    }
    return result;
}
