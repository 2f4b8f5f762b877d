// Bo Example. The game is right, but in Bo's own words.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int you = 10, cpu = 10, score = 0, bid;

  srand(time(NULL));
  printf("Let the duel begin!\n");
  while (you > 0 && cpu > 0) {
    printf("Player: your score is %d and you have %d points\n", score, you);
    while (1) {
      printf("Your bid (1 to 3)? ");
      if (scanf("%d", &bid) != 1) return 0;
      if (bid < 1 || bid > 3) printf("That is not a valid bid.\n");
      else if (bid > you) printf("You can't afford that.\n");
      else break;
    }
    int answer = rand() % 3 + 1;
    if (answer > cpu) answer = cpu;
    printf("The computer has %d points and answers with %d\n", cpu, answer);
    if (bid > answer) {
      printf("This round is yours.\n");
      score++;
    } else if (bid < answer) {
      printf("You lose this round.\n");
    } else {
      printf("It's a tie.\n");
    }
    you -= bid;
    cpu -= answer;
  }
  printf("Game over: %d + %d = %d\n", score, you, score + you);
  return 0;
}
