#include <stdio.h>
int data[20];
int total;

int main(void)
{
  printf("How many numbers (1-20)? ");
  scanf("%d", &total);
  if (total >= 1 && total <= 20) {
    printf("Enter the numbers: ");
    for (int p = 0; p < total; p++)
      scanf("%d", &data[p]);
    for (int p = 1; p < total; p++)
      for (int q = p; q > 1 && data[q] < data[q - 1]; q--) {
        int old = data[q - 1];
        data[q - 1] = data[q];
        data[q] = old;
      }
    printf("Sorted:");
    for (int p = 0; p < total; p++)
      printf(" %d", data[p]);
    int left = (total - 1) / 2, right = total / 2;
    printf("\nMedian: %.1f\n", (data[left] + data[right]) / 2.0);
    printf("Duplicates:");
    int printed = 0;
    for (int p = 0; p < total; p++) {
      int before = 0;
      for (int q = 0; q < p; q++)
        before += data[q] == data[p];
      if (before == 1) {
        printf(" %d", data[p]);
        printed++;
      }
    }
    printf(printed > 0 ? "\n" : " none\n");
  } else {
    printf("Bad count.\n");
  }
  return 0;
}
