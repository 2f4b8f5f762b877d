#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int d6() { return rand() % 6 + 1; }
int main() {
  int len, me = 0, pc = 0;
  srand(time(NULL));
  printf("How many rounds (1-10)? ");
  scanf("%d", &len);
  while (len > 10 || len < 1) {
    printf("Please choose from 1 to 10.\nHow many rounds (1-10)? ");
    scanf("%d", &len);
  }
  for (int t = 1; t < len; t++) {
    int e = d6(), f = d6(), g = d6(), h = d6();
    int lead = e + f - g - h;
    printf("Round %d\nYou rolled %d + %d = %d\n", t, e, f, e + f);
    printf("Computer rolled %d + %d = %d\n", g, h, g + h);
    if (lead > 0) {
      printf("You win the round.\n");
      me += 1;
    } else if (lead < 0) {
      printf("Computer wins the round.\n");
      pc =+ 1;
    } else printf("The round is a draw.\n");
  }
  printf("Final score: you %d, computer %d\n", me, pc);
  if (me == pc) printf("The duel is a draw.\n");
  else if (me < pc) printf("Computer wins the duel!\n");
  else printf("You win the duel!\n");
}
