#include <stdio.h>

int count = 0;

void fullLine(int w, char c) {
  while (w-- > 0) {
    printf("%c", c);
    count++;
  }
  printf("\n");
}

int main() {
  int w, h;
  char c;
  printf("Width: ");
  scanf("%d", &w);
  printf("Height: ");
  scanf("%d", &h);
  if (w < 1 || h < 1 || w > 40 || h > 40) {
    printf("Sizes must be from 1 to 40.\n");
    return 0;
  }
  printf("Character: ");
  scanf(" %c", &c);
  printf("\n");
  fullLine(w, c);
  for (int i = 0; i < h - 2; i++) {
    printf("%c", c);
    count++;
    if (w > 1) {
      printf("%*c", w - 1, c);
      count++;
    }
    printf("\n");
  }
  fullLine(w, c);
  printf("Characters used: %d\n", count);
  return 0;
}
