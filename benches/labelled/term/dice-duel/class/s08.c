#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int turn(const char *who) {
  int d[2];
  for (int i = 0; i < 2; i++)
    d[i] = 1 + (int)(6.0 * rand() / (RAND_MAX + 1.0));
  printf("%s rolled %d + %d = %d\n", who, d[0], d[1], d[0] + d[1]);
  return d[0] + d[1];
}

static int outcome(int a, int b) { return a == b ? 0 : a > b ? 1 : 2; }

int main(void) {
  const char *small[] = {"The round is a draw.", "You win the round.", "Computer wins the round."};
  const char *big[] = {"The duel is a draw.", "You win the duel!", "Computer wins the duel!"};
  int wins[3] = {0}, n = 0, played = 0;
  srand((unsigned)time(0));
  printf("How many rounds (1-10)? ");
  while (scanf("%d", &n) == 1 && (n < 1 || n > 10))
    printf("Please choose from 1 to 10.\nHow many rounds (1-10)? ");
  while (played < n) {
    printf("Round %d\n", ++played);
    int me = turn("You");
    int o = outcome(me, turn("Computer"));
    wins[o]++;
    puts(small[o]);
  }
  printf("Final score: you %d, computer %d\n", wins[1], wins[2]);
  puts(big[outcome(wins[1], wins[2])]);
}
