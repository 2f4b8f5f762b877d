#include <stdio.h>

int table[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

int check(int d, int m, int y) {
  if (y < 1) return 0;
  if (m < 1 || m > 12) return 0;
  return d >= 1 && d <= table[m];
}

int position(int d, int m) {
  int i = 1;
  while (i <= m) {
    d += table[i];
    i++;
  }
  return d;
}

int main() {
  int d, m, y, whole = 365;
  printf("Enter a date (day month year): ");
  scanf("%d %d %d", &d, &m, &y);
  if (!(y % 400) || (!(y % 4) && y % 100)) {
    table[2]++;
    whole++;
  }
  if (check(d, m, y)) {
    printf("%02d/%02d/%d is a valid date.\n", d, m, y);
    printf("Day of the year: %d\n", position(d, m));
    printf("Days remaining: %d\n", whole - position(d, m));
  } else {
    printf("%02d/%02d/%d is not a valid date.\n", d, m, y);
  }
}
