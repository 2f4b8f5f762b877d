#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// Counts a, e, i, o and u
int count_vowels(const char *text)
{
    int vowel_count = 0;
    const char *rest = strpbrk(text, "aeiouAEIOU");
    while (rest != NULL)
    {
        vowel_count++;
        rest = strpbrk(rest + 1, "aeiouAEIOU");
    }
    return vowel_count;
}

// Carries each letter in turn to its place at the back
void reverse(char *text)
{
    int letters = strlen(text);
    int place = letters - 1;
    while (place != 0)
    {
        if (place > 0)
        {
            char front = text[0];
            memmove(text, text + 1, place);
            text[place] = front;
            place--;
        }
    }
}

// Compares the two ends, moving inwards
bool is_palindrome(const char *text)
{
    bool same = true;
    for (int front = 0, back = strlen(text); front < back; front++, back--)
    {
        same = same && text[front] == text[back - 1];
    }
    return same;
}

// Finds a letter
int index_of(const char *text, char wanted)
{
    char letter[2] = {wanted, '\0'};
    size_t skipped = strcspn(text, letter);
    return skipped < strlen(text) ? (int)skipped : -1;
}

// Puts right after left
void join(char *out, const char *left, const char *right)
{
    size_t left_size = strlen(left);
    memcpy(out, left, left_size);
    memcpy(out + left_size, right, strlen(right) + 1);
}

// Makes a new string
char *repeat(const char *text, int times)
{
    char *new_string = calloc(1 + times * strlen(text), sizeof(char));
    for (int remaining = times; remaining > 0; remaining--)
    {
        strcat(new_string, text);
    }
    return new_string;
}
