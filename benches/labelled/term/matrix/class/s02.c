#include <stdio.h>

int main(void)
{
   int nums[5][5] = {0};
   int row, col, x, y, total, yes;
   printf("Rows and columns (1-5): ");
   scanf("%d", &row);
   scanf("%d", &col);
   if ((row < 1) || (row > 5) || (col < 1) || (col > 5)) {
      printf("Invalid size.\n");
      return 0;
   }
   printf("Enter the values:\n");
   for (x = 0; x < row; ++x)
      for (y = 0; y < col; ++y) scanf("%d", &nums[x][y]);
   printf("Row sums:");
   for (x = 0; x < row; ++x) {
      total = 0;
      for (y = 1; y < col; ++y) total += nums[x][y];
      printf(" %d", total);
   }
   printf("\nColumn sums:");
   for (y = 0; y < col; ++y) {
      total = 0;
      for (x = 0; x < row; ++x) total += nums[x][y];
      printf(" %d", total);
   }
   printf("\nTranspose:\n");
   yes = row == col;
   for (x = 0; x < row; ++x) {
      for (y = 0; y < col; ++y) {
         printf("%5d", nums[y][x]);
         if (nums[y][x] != nums[x][y]) yes = 0;
      }
      printf("\n");
   }
   printf(yes ? "The matrix is symmetric.\n" : "The matrix is not symmetric.\n");
   return 0;
}
