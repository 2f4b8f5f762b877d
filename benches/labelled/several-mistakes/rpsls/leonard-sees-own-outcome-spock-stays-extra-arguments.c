/* Big Bang game
   by Student Newt */
#include <stdio.h>
#include <string.h>
#include <stdlib.h>

enum shape { ROCK, PAPER, SCISSORS, LIZARD, SPOCK };
enum result { LOSE, TIE, WIN };

int convertShape(char* shape);
void displayResults(char* sheldonsInitialShape, int sheldonWins, char* leonardsInitialShape, int leonardWins, int ties);
int determineLeonardsNextShape(int sheldonsCurrentShape, int leonardsCurrentShape, int gameOutcome);
int determineSheldonsNextShape(int sheldonsCurrentShape, int leonardsCurrentShape, int gameOutcome);
int determineWinner(int sheldonsShape, int leonardsShape);
int getBetterShape(int shape);
void playGame(int sheldonsInitialShape, int leonardsInitialShape, int numberGames, int *pSheldonsWinCount, int *pLeonardsWinCount, int *pTieCount);
void updateScores(int gameOutcome, int *pSheldonsWinCount, int *pLeonardsWinCount, int *pTieCount);

int main(int argc, char **argv) {
  int shel = 0, leo = 0, tied = 0;
  puts("Student Newt");
  puts("Rock-Paper-Scissors-Lizard-Spock");
  puts("");
  if (argc < 4) {
    fprintf(stderr, "not enough arguments\n");
    exit(1);
  }
  strlwr(argv[1]);
  strlwr(argv[2]);
  int a = convertShape(argv[1]);
  int b = convertShape(argv[2]);
  playGame(a, b, atoi(argv[3]), &shel, &leo, &tied);
  displayResults(argv[1], shel, argv[2], leo, tied);
}

int convertShape(char* shape) {
  char *names[] = {"rock", "paper", "scissors", "lizard", "spock"};
  for (int i = 0; i < 5; i++) {
    if (!strcmp(shape, names[i]))
      return i;
  }
  return -1;
}

int determineWinner(int sheldonsShape, int leonardsShape) {
  int table[5][5] = {
    {TIE, LOSE, WIN, WIN, LOSE},
    {WIN, TIE, LOSE, LOSE, WIN},
    {LOSE, WIN, TIE, WIN, LOSE},
    {LOSE, WIN, LOSE, TIE, WIN},
    {WIN, LOSE, WIN, LOSE, TIE}
  };
  return table[sheldonsShape][leonardsShape];
}

int getBetterShape(int shape) {
  int better[] = {PAPER, SCISSORS, SPOCK, ROCK, LIZARD};
  return better[shape];
}

int determineLeonardsNextShape(int sheldonsCurrentShape, int leonardsCurrentShape, int gameOutcome) {
  if (gameOutcome == WIN)
    return leonardsCurrentShape;
  else if (gameOutcome == LOSE)
    return getBetterShape(sheldonsCurrentShape);
  else
    return getBetterShape(leonardsCurrentShape);
}

int determineSheldonsNextShape(int sheldonsCurrentShape, int leonardsCurrentShape, int gameOutcome) {
  if (sheldonsCurrentShape == SPOCK && gameOutcome == WIN)
    return ROCK;
  if (sheldonsCurrentShape == SPOCK && gameOutcome == LOSE)
    return PAPER;
  return SPOCK;
}

void updateScores(int gameOutcome, int *pSheldonsWinCount, int *pLeonardsWinCount, int *pTieCount) {
  if (gameOutcome == WIN)
    ++*pSheldonsWinCount;
  else if (gameOutcome == LOSE)
    ++*pLeonardsWinCount;
  else
    ++*pTieCount;
}

void playGame(int sheldonsInitialShape, int leonardsInitialShape, int numberGames, int *pSheldonsWinCount, int *pLeonardsWinCount, int *pTieCount) {
  int s = sheldonsInitialShape, l = leonardsInitialShape;
  while (numberGames-- > 0) {
    int r = determineWinner(s, l);
    updateScores(r, pSheldonsWinCount, pLeonardsWinCount, pTieCount);
    l = determineLeonardsNextShape(s, l, WIN - r); /* other way round for him */
    s = determineSheldonsNextShape(s, l, r);
  }
}

void displayResults(char* sheldonsInitialShape, int sheldonWins, char* leonardsInitialShape, int leonardWins, int ties) {
  printf("Sheldon's initial shape: %s\nLeonard's initial shape: %s\n\n", sheldonsInitialShape, leonardsInitialShape);
  puts(sheldonWins == leonardWins ? "Tie game!" : sheldonWins > leonardWins ? "Sheldon wins!" : "Leonard wins!");
  printf("Sheldon won %d game(s), Leonard won %d game(s), and they tied %d game(s)\n", sheldonWins, leonardWins, ties);
}
