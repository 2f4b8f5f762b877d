#include <stdio.h>
#include <string.h>
#include <ctype.h>

int symmetric(const char *src) {
  char letters[200] = "", flipped[200] = "";
  int used = 0;
  while (*src) {
    char ch = *src++;
    tolower(ch);
    if (isalnum(ch)) letters[used++] = ch;
  }
  for (int x = 0; x < used; x++) flipped[used - 1 - x] = letters[x];
  return strcmp(letters, flipped) == 0;
}

int main(void) {
  int matches = 0, others = 0;
  do {
    char buffer[200] = "";
    printf("Enter text (blank line to stop): ");
    if (scanf("%199[^\n]", buffer) != 1) break;
    getchar();
    if (symmetric(buffer)) {
      printf("\"%s\" is a palindrome.\n", buffer);
      matches += 1;
    } else {
      printf("\"%s\" is not a palindrome.\n", buffer);
      others += 1;
    }
  } while (1);
  printf("Palindromes found: %d of %d\n", matches, matches + others);
  return 0;
}
