#include <stdio.h>
#include "calendar.h"
int main() {
  int year;
  printf("Year: ");
  scanf("%d", &year);
  if (days_in(year) == 366) printf("%d is a leap year\n", year);
  else printf("%d is a common year\n", year);
}
