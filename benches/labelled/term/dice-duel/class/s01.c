#include <stdio.h>
#include <time.h>
#include <stdlib.h>
int pScore, cScore;

void play(int no)
{
  int w = 1 + rand() % 6, x = 1 + rand() % 6;
  int y = 1 + rand() % 6, z = 1 + rand() % 6;
  printf("Round %d\n", no);
  printf("You rolled %d + %d = %d\n", w, x, w + x);
  printf("Computer rolled %d + %d = %d\n", y, z, y + z);
  if (y + z > w + x) { puts("Computer wins the round."); cScore++; }
  else if (y + z < w + x) { puts("You win the round."); pScore++; }
  else puts("The round is a draw.");
}

int main()
{
  int amount;
  srand(time(NULL));
  printf("How many rounds (1-10)? ");
  scanf("%d", &amount);
  while (!(amount > 0 && amount < 10))
  {
    puts("Please choose from 1 to 10.");
    printf("How many rounds (1-10)? ");
    scanf("%d", &amount);
  }
  for (int i = 0; i < amount; i++) play(i + 1);
  printf("Final score: you %d, computer %d\n", pScore, cScore);
  if (cScore > pScore) puts("Computer wins the duel!");
  else if (cScore < pScore) puts("You win the duel!");
  else puts("The duel is a draw.");
  return 0;
}
