// rpsls.c  Student Marmot
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROCK = 1, SPOCK, PAPER, LIZARD, SCISSORS };
enum { TIE, SHELDON_WINS, LEONARD_WINS };

int convertShape(char *word)
{
  if (0 == strcmp(word, "rock"))
    return ROCK;
  else if (0 == strcmp(word, "spock"))
    return SPOCK;
  else if (0 == strcmp(word, "paper"))
    return PAPER;
  else if (0 == strcmp(word, "lizard"))
    return LIZARD;
  else
    return SCISSORS;
}

// in a circle each one beats the two before it
int determineWinner(int one, int two)
{
  int gap = (one - two + 5) % 5;
  if (gap == 0)
    return TIE;
  return gap <= 2 ? SHELDON_WINS : LEONARD_WINS;
}

int getBetterShape(int shape)
{
  int answer = PAPER; // rock and spock
  if (shape == PAPER)
    answer = SCISSORS;
  if (shape == SCISSORS)
    answer = SPOCK;
  if (shape == LIZARD)
    answer = ROCK;
  return answer;
}

int determineLeonardsNextShape(int one, int two, int last)
{
  if (last == SHELDON_WINS)
    two = getBetterShape(one);
  else if (last == TIE)
    two = getBetterShape(two);
  return two;
}

int determineSheldonsNextShape(int one, int two, int last)
{
  int after_spock[3] = {LIZARD, ROCK, PAPER};
  return one == SPOCK ? after_spock[last] : SPOCK;
}

void updateScores(int last, int *one, int *two, int *same)
{
  int *which[3] = {same, one, two};
  *which[last] += 1;
}

void playGame(int one, int two, int rounds, int *wins_one, int *wins_two, int *same)
{
  for (int round = 1; round < rounds; round++)
  {
    int last = determineWinner(one, two);
    updateScores(last, wins_one, wins_two, same);
    two = determineLeonardsNextShape(one, two, last);
    one = determineSheldonsNextShape(one, two, last);
  }
}

void displayResults(char *one, int wins_one, char *two, int wins_two, int same)
{
  printf("Sheldon's initial shape: %s\n", one);
  printf("Leonard's initial shape: %s\n\n", two);
  if (wins_one > wins_two)
    printf("Sheldon wins!\n");
  else
    printf("Leonard wins!\n");
  printf("Sheldon won %i game(s), Leonard won %i game(s), and they tied %i game(s)\n", wins_one, wins_two, same);
}

int main(int argc, char *argv[])
{
  int wins_one = 0, wins_two = 0, same = 0;
  printf("Student Marmot\nRock-Paper-Scissors-Lizard-Spock\n\n");
  if (argc - 1 != 3)
  {
    printf("Give three arguments\n");
    return EXIT_FAILURE;
  }
  strlwr(argv[1]);
  strlwr(argv[2]);
  playGame(convertShape(argv[1]), convertShape(argv[2]), atoi(argv[3]), &wins_one, &wins_two, &same);
  displayResults(argv[1], wins_one, argv[2], wins_two, same);
  return EXIT_SUCCESS;
}
