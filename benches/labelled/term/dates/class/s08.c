#include <stdio.h>
int main(void) {
  int before[] = {0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
  int d, m, y;
  printf("Enter a date (day month year): ");
  scanf("%d%d%d", &d, &m, &y);
  if (y % 100 ? y % 4 == 0 : y % 400 == 0)
    for (int i = 3; i <= 13; i++) before[i]++;
  int ok = y > 0 && m > 0 && m < 13 && d > 0 && d <= before[m + 1] - before[m];
  printf("%02d/%02d/%d is %sa valid date.\n", d, m, y, ok ? "" : "not ");
  if (ok) {
    d += before[m];
    printf("Day of the year: %d\nDays remaining: %d\n", d, before[13] - d);
  }
}
