#include <stdio.h>
int main() {
  int x[20], n, i, j, t, d = 0;
  printf("How many numbers (1-20): ");
  scanf("%d", &n);
  if (n < 1 || n > 20) {
    printf("Bad count\n");
    return 0;
  }
  printf("Enter the Numbers: ");
  for (i = 0; i < n; i++) scanf("%d", x + i);
  printf("Sorted:");
  for (i = 0; i < n; i++) {
    for (j = i + 1; j < n; j++)
      if (x[j] < x[i]) { t = x[i]; x[i] = x[j]; x[j] = t; }
    printf(" %d", x[i]);
  }
  if (n % 2) printf("\nMedian: %d.0\n", x[n/2]);
  else printf("\nMedian: %.1f\n", (x[n/2] + x[n/2-1]) * 0.5);
  printf("Duplicats:");
  for (i = 0; i < n - 1; i++)
    if (x[i] == x[i+1] && (d == 0 || x[i] != t)) {
      t = x[i];
      d++;
      printf(" %d", t);
    }
  if (d == 0) printf(" None");
  printf("\n");
}
