#include <stdio.h>
int main() {
  char ch;
  int v = 0;
  while (scanf("%c", &ch) == 1 && ch != '\n') {
    switch (ch) {
    case 'a': case 'e': case 'i': case 'o': case 'u':
    case 'A': case 'E': case 'I': case 'O': case 'U':
      v++;
    }
  }
  printf("Vowels: %d\n", v);
}
