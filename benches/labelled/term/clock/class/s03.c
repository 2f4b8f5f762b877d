#include <stdio.h>

int main(void)
{
  int t[2], n;
  printf("Start time (hh:mm): ");
  scanf("%d:%d", &t[0], &t[1]);
  if (t[0] < 0 || t[0] > 23 || t[1] < 0 || t[1] > 59) {
    printf("Invalid time.\n");
  } else {
    printf("Minutes to add: ");
    scanf("%d", &n);
    if (n < 0) {
      printf("Minutes cannot be negative.\n");
    } else {
      int sum = t[0] * 60 + t[1] + n;
      int newh = sum / 60;
      int newm = sum % 60;
      int small = newh % 12 == 0 ? 12 : newh % 12;
      printf("24-hour time: %02d:%02d\n", newh, newm);
      printf("12-hour time: %d:%02d %s\n", small, newm, newh >= 12 ? "AM" : "PM");
    }
  }
  return 0;
}
