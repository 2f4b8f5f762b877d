#include <stdio.h>
#include <limits.h>

int main() {
  int days, v[31], mn = INT_MAX, mx = INT_MIN, cur = 0, best = 0, cnt = 0;
  double sum = 0;
  printf("Number of days: ");
  scanf("%d", &days);
  if (days > 31 || days < 1) {
    printf("The number of days must be 1 to 31!\n");
    return 0;
  }
  for (int i = 0; i < days; i++) {
    printf("Temprature on day %d: ", i + 1);
    scanf("%d", &v[i]);
    sum += v[i];
    if (v[i] < mn) mn = v[i];
    if (v[i] > mx) mx = v[i];
    if (i > 0 && v[i] <= v[i - 1]) cur = 0;
    if (++cur > best) best = cur;
  }
  for (int i = 0; i < days; i++)
    if (v[i] > sum / days) cnt++;
  printf("Mean = %.2f\n", sum / days);
  printf("Range = %d (from %d to %d)\n", mx - mn, mn, mx);
  printf("Days above the mean = %d\n", cnt);
  printf("Longest rise = %d days.\n", best);
  return 0;
}
