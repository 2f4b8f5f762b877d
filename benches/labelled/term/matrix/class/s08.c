#include <stdio.h>
#define SIZE 5
int data[SIZE][SIZE];

int size_ok(int n) {
  return n >= 1 && n < SIZE;
}

int add_up(int r0, int r1, int c0, int c1) {
  int t = 0;
  for (int r = r0; r < r1; r++)
    for (int c = c0; c < c1; c++) t += data[r][c];
  return t;
}

int main(void) {
  int nr, nc;
  printf("Rows and columns (1-5): ");
  scanf("%d %d", &nr, &nc);
  if (!size_ok(nr) || !size_ok(nc)) {
    puts("Invalid size.");
    return 0;
  }
  puts("Enter the values:");
  for (int k = 0; k < nr * nc; k++) scanf("%d", &data[k / nc][k % nc]);
  printf("Row sums:");
  for (int r = 0; r < nr; r++) printf(" %d", add_up(r, r + 1, 0, nc));
  printf("\nColumn sums:");
  for (int c = 0; c < nc; c++) printf(" %d", add_up(0, nr, c, c + 1));
  puts("\nTranspose:");
  int same = (nr == nc);
  for (int c = 0; c < nc; c++) {
    for (int r = 0; r < nr; r++) {
      same = same && data[r][c] == data[c][r];
      printf("%5d", data[r][c]);
    }
    puts("");
  }
  if (same) puts("The matrix is symmetric.");
  else puts("The matrix is not symmetric.");
  return 0;
}
