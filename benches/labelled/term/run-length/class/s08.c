#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  int mode = 0, c, n = 0;
  if (argc == 2 && !strcmp(argv[1], "encode")) mode = 1;
  if (argc == 2 && !strcmp(argv[1], "decode")) mode = 2;
  if (!mode) {
    puts("Usage: rle encode|decode");
    return 1;
  }
  printf("Enter a line: ");
  c = getchar();
  printf("%s: ", mode == 1 ? "Encoded" : "Decoded");
  while (c != '\n' && c != EOF) {
    int next = getchar();
    if (mode == 1) {
      n++;
      if (next != c) {
        printf("%d%c", n, c);
        n = 0;
      }
    } else if (c >= '0' && c <= '9') {
      n = 10 * n + c - '0';
    } else {
      for (; n > 0; n--) putchar(c);
    }
    c = next;
  }
  putchar('\n');
  return 0;
}
