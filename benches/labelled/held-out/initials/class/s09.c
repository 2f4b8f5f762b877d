#include <stdio.h>
#include <ctype.h>

int main() {
  char str[200] = "", res[200] = "";
  int r = 0, spaces = 0, let = 0, newword = 1;
  printf("Enter a full name: ");
  fgets(str, 200, stdin);
  for (int x = 0; str[x] && str[x] != '\n'; x++) {
    if (str[x] == ' ') {
      spaces++;
      newword = 1;
    } else if (newword) {
      if (r) res[r++] = ' ';
      res[r++] = toupper(str[x]);
      newword = 0;
    } else res[r++] = tolower(str[x]);
  }
  if (r == 0) {
    printf("No name given.\n");
    return 0;
  }
  for (int x = 1; x < r; x++)
    if (isalpha(res[x])) let++;
  printf("Tidy name: %s\n", res);
  printf("Initials: %c.", res[0]);
  for (int x = 0; x < r; x++)
    if (res[x] == ' ') printf("%c.", res[x + 1]);
  printf("\nWords: %d\n", spaces + 1);
  printf("Letters: %d\n", let);
  return 0;
}
