#include <stdio.h>

int tally[101];

int ask(void) {
  int m = -1;
  printf("Enter a mark (-1 to finish): ");
  scanf("%d", &m);
  return m;
}

int main(void) {
  int m, n = 0, top = 0;
  long sum = 0;
  while ((m = ask()) != -1) {
    if (0 <= m && m <= 100) tally[m]++;
    else puts("Invalid mark, must be between 0 and 100.");
  }
  for (m = 0; m <= 100; m++) {
    n += tally[m];
    sum += m * tally[m];
    if (tally[m]) top = m;
  }
  if (!n)
    puts("No marks entered.");
  else
    printf("Number of marks: %d\nMean mark: %.2f\nBest mark: %d\nGrade: %c\n",
           n, 1.0 * sum / n, top, "FFFFDCBAAAA"[sum / n / 10]);
}
