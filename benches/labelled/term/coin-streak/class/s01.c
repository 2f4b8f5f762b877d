#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#define START 20

int main()
{
  int left = START, row = 0, bestRow = 0, risk;
  char typed;
  srand(time(NULL));
  while (left > 0)
  {
    risk = 0;
    printf("You have %d coins.\n", left);
    printf("Stake (0 to quit): ");
    scanf("%d", &risk);
    if (risk == 0)
      break;
    else if (risk < 0 || risk > START)
      puts("Invalid stake.");
    else
    {
      printf("Heads or tails (h/t): ");
      scanf(" %c", &typed);
      char up = (rand() & 1) ? 't' : 'h';
      puts(up == 'h' ? "The coin shows heads." : "The coin shows tails.");
      if (up != typed)
      {
        puts("You lose.");
        row = 0;
        left -= risk;
      }
      else
      {
        puts("You win!");
        row++;
        left += risk;
        if (bestRow < row)
          bestRow = row;
      }
    }
  }
  if (left <= 0)
    puts("You are broke.");
  printf("Final coins: %d\n", left);
  printf("Longest winning streak: %d\n", bestRow);
  return 0;
}
