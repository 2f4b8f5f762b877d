#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int die(void) { return 1 + (int)(rand() / (RAND_MAX + 1.0) * 6); }

int main() {
  int jump[61] = {0}, goal, goes, at = 0;
  jump[4] = 11;
  jump[9] = 15;
  jump[13] = 6;
  jump[18] = 10;
  printf("Track length (20-60): ");
  scanf("%d", &goal);
  printf("Turns allowed: ");
  scanf("%d", &goes);
  if (goes <= 0 || goal <= 19 || goal >= 61) {
    puts("Invalid settings.");
    return 0;
  }
  srand((unsigned)time(0));
  for (int t = 1; t <= goes; t++) {
    int d = die();
    at = at + d < goal ? at + d : goal;
    printf("Turn %d: rolled %d, now on square %d\n", t, d, at);
    if (at == goal) {
      printf("Finished in %d turns.\n", t);
      return 0;
    }
    if (jump[at]) {
      printf("%s to square %d\n", jump[at] > at ? "Ladder! Climb" : "Snake! Slide", jump[at]);
      at = jump[at];
    }
  }
  printf("Out of turns, %d squares short.\n", goal - at);
}
