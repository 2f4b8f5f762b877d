#include <stdio.h>

int main() {
  int v;
  printf("Enter a number (0-65535): ");
  int got = scanf("%d", &v);
  if (got < 1) {
    puts("That is not a number.");
  } else if (v >= 0 && v <= 0xFFFF) {
    int set = 0;
    printf("Binary: ");
    for (int b = 15; b >= 0; b--) {
      int bit = (v >> b) & 1;
      set += bit;
      if (set || b == 0) printf("%d", bit);
    }
    printf("\nOctal: %o\nHex: %X\nBits set: %d\n", v, v, set);
  } else {
    puts("Out of range.");
  }
}
