#include <stdio.h>

int main() {
  int hrs, mins, plus;
  printf("Start time (HH:MM): ");
  scanf("%d:%d", &hrs, &mins);
  if (hrs < 0 || hrs >= 24 || mins < 0 || mins >= 60) {
    printf("Invalid time!\n");
    return 0;
  }
  printf("Minutes to add:");
  scanf("%d", &plus);
  if (plus < 0) {
    printf("Minutes cannot be negitive.\n");
    return 0;
  }
  hrs = (hrs + (mins + plus) / 60) % 24;
  mins = (mins + plus) % 60;
  printf("24 hour time: %02d:%02d\n", hrs, mins);
  printf("12 hour time: %d:%02d ", hrs % 12 ? hrs % 12 : 12, mins);
  if (hrs > 11) printf("PM\n");
  else printf("AM\n");
  return 0;
}
