#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int index_of(const char str[], char ch)
{
  int where = -1;
  for (int k = (int)strlen(str) - 1; k >= 0; k--)
    if (str[k] == ch)
      where = k;
  return where;
}

int count_vowels(const char str[])
{
  if (str[0] == '\0')
    return 0;
  return (index_of("AEIOUaeiou", str[0]) >= 0) + count_vowels(str + 1);
}

void flip(char str[], int lo, int hi)
{
  if (lo >= hi)
    return;
  char first = str[lo];
  str[lo] = str[hi];
  str[hi] = first;
  flip(str, lo + 1, hi - 1);
}

void reverse(char str[])
{
  flip(str, 0, (int)strlen(str) - 1);
}

bool mirrored(const char str[], int lo, int hi)
{
  return lo >= hi || (str[lo] == str[hi] && mirrored(str, lo + 1, hi - 1));
}

bool is_palindrome(const char str[])
{
  return mirrored(str, 0, (int)strlen(str) - 1);
}

void join(char out[], const char first[], const char second[])
{
  strcpy(out, first);
  strcpy(out + strlen(first), second);
}

char *repeat(const char str[], int times)
{
  char *all = malloc(times * strlen(str) + 1);
  char *next = all;
  while (times-- > 0) {
    strcpy(next, str);
    next += strlen(str);
  }
  *next = '\0';
  return all;
}

int main(void)
{
  char word[20];
  join(word, "stres", "sed");
  reverse(word);
  assert(strcmp(word, "desserts") == 0);
  assert(count_vowels("Apple") == 2);
  assert(is_palindrome("level"));
  assert(index_of("hello", 'l') == 2);
  char *laugh = repeat("ha", 3);
  printf("%s, all tests passed\n", laugh);
  free(laugh);
  return 0;
}
