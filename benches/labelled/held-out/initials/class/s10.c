#include <stdio.h>
#include <ctype.h>
#include <string.h>

int main() {
  char in[200] = "", word[200], out[220] = "", ini[220] = "";
  int at = 0, used, nw = 0, nl = 0;
  printf("Enter a full name : ");
  fgets(in, 200, stdin);
  while (sscanf(in + at, "%s%n", word, &used) == 1) {
    at += used;
    for (int j = 0; word[j]; j++) {
      word[j] = j == 0 ? toupper(word[j]) : tolower(word[j]);
      if (isalpha(word[j])) nl++;
    }
    if (nw > 0) strcat(out, " ");
    strcat(out, word);
    strncat(ini, word, 1);
    strcat(ini, ".");
    nw++;
  }
  if (nw == 0) {
    printf("No name given!\n");
    return 0;
  }
  printf("Tidy Name: %s\nIntials: %s\nWords: %d\nLetters: %d\n", out, ini, nw, nl);
  return 0;
}
