#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main()
{
  int total, a, b;
  srand(time(NULL));
  printf("How many sticks (5-30)? ");
  scanf("%d", &total);
  if (total < 5 || 30 < total) {
    puts("The game needs 5 to 30 sticks.");
    return 0;
  }
again:
  printf("Sticks left: %d\n", total);
  printf("Your move (1-3): ");
  if (scanf("%d", &a) != 1) return 1;
  if (a < 1 || a > 4 || a > total) {
    puts("You cannot take that many.");
    goto again;
  }
  total = total - a;
  if (total <= 0) {
    puts("You took the last stick. You win!");
    return 0;
  }
  b = rand() % 3 + 1;
  total = total - b;
  printf("Computer takes %d.\n", b);
  if (total > 0) goto again;
  puts("Computer took the last stick. You lose!");
  return 0;
}
