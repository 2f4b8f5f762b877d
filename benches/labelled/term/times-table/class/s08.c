#include <stdio.h>
int main() {
  int num, i, j;
  do {
    printf("Table Size (1 - 12): ");
    scanf("%d", &num);
    if (num <= 0 || num > 12)
      printf("Size must be form 1 to 12\n");
  } while (num <= 0 || num > 12);
  printf("\n");
  printf("  X |");
  for (i = 0; i < num; i++) printf("%4d", i + 1);
  printf("\n");
  printf("----+");
  for (i = 0; i < num * 4; i++) printf("-");
  for (i = 0; i < num; i++) {
    printf("\n%3d |", i + 1);
    for (j = 0; j < num; j++) printf("%4d", (i + 1) * (j + 1));
  }
  printf("\n");
  return 0;
}
