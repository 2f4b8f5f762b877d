#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>
#include <string.h>

int count_vowels(const char *word) {
  int i, num = 0;
  for (i = 0; word[i] != '\0'; ++i) {
    char ch = word[i];
    if (ch == 'a' || ch == 'e' || ch == 'i' || ch == 'o' || ch == 'u')
      ++num;
  }
  return num;
}

void swap_chars(char *p, char *q) {
  char tmp = *p;
  *p = *q;
  *q = tmp;
}

void reverse(char *word) {
  int i, len = strlen(word);
  for (i = len / 2; i > 0; --i)
    swap_chars(&word[i - 1], &word[len - i]);
}

bool is_palindrome(const char *word) {
  int i, len = strlen(word);
  for (i = len / 2; i > 0; --i)
    if (word[i - 1] != word[len - i]) return false;
  return true;
}

int index_of(const char *word, char letter) {
  int i, len = strlen(word);
  for (i = 0; i < len; ++i)
    if (letter == word[i]) break;
  if (i == len) return -1;
  else return i;
}

void join(char *result, const char *word1, const char *word2) {
  snprintf(result, strlen(word1) + strlen(word2) + 1, "%s%s", word1, word2);
}

char *repeat(const char *word, int num) {
  int i, at = 0;
  char *buf = malloc(num * strlen(word) + 1);
  *buf = '\0';
  for (i = 0; i < num; ++i)
    at += sprintf(buf + at, "%s", word);
  return buf;
}
