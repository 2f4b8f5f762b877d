#include <stdio.h>

int mirror(char *s, int n) {
  return n < 2 || (s[0] == s[n - 1] && mirror(s + 1, n - 2));
}

int main(void) {
  int yes = 0, no = 0;
  while (1) {
    char raw[512], kept[512];
    int r = 0, k = 0, c;
    printf("Enter text (blank line to stop): ");
    while ((c = getchar()) != EOF && c != '\n' && r < 511) {
      raw[r++] = c;
      if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
      if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) kept[k++] = c;
    }
    if (r == 0) break;
    int p = mirror(kept, k);
    printf("\"%.*s\" is %sa palindrome.\n", r, raw, p ? "" : "not ");
    if (p) yes++; else no++;
  }
  printf("Palindromes found: %d of %d\n", yes, yes + no);
}
