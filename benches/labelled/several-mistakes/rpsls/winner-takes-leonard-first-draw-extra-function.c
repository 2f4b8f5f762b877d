// Student Kiwi, lab 6
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROCK 1
#define PAPER 2
#define SCISSORS 3
#define LIZARD 4
#define SPOCK 5
#define SHELDON_WINS 10
#define LEONARD_WINS 20
#define TIE 30

int beats(int a, int b)
{
    if (a == ROCK) return b == SCISSORS || b == LIZARD;
    if (a == PAPER) return b == ROCK || b == SPOCK;
    if (a == SCISSORS) return b == PAPER || b == LIZARD;
    if (a == LIZARD) return b == PAPER || b == SPOCK;
    return b == ROCK || b == SCISSORS;
}

int convertShape(char* shape)
{
    if (strcmp(shape, "rock") == 0) return ROCK;
    if (strcmp(shape, "paper") == 0) return PAPER;
    if (strcmp(shape, "scissors") == 0) return SCISSORS;
    if (strcmp(shape, "lizard") == 0) return LIZARD;
    return SPOCK;
}

int determineWinner(int leonard, int sheldon)
{
    if (leonard == sheldon)
    {
        return TIE;
    }
    if (beats(leonard, sheldon))
    {
        return LEONARD_WINS;
    }
    return SHELDON_WINS;
}

int getBetterShape(int shape)
{
    if (shape == ROCK) return PAPER;
    if (shape == PAPER) return SCISSORS;
    if (shape == SCISSORS) return SPOCK;
    if (shape == LIZARD) return ROCK;
    return LIZARD;
}

int determineLeonardsNextShape(int sheldon, int leonard, int outcome)
{
    if (outcome == LEONARD_WINS) return leonard;
    if (outcome == TIE) return getBetterShape(leonard);
    return getBetterShape(sheldon);
}

int determineSheldonsNextShape(int sheldon, int leonard, int outcome)
{
    if (sheldon != SPOCK) return SPOCK;
    if (outcome == SHELDON_WINS) return ROCK;
    if (outcome == TIE) return LIZARD;
    return PAPER;
}

void updateScores(int outcome, int *pS, int *pL, int *pT)
{
    if (outcome == SHELDON_WINS) *pS = *pS + 1;
    if (outcome == LEONARD_WINS) *pL = *pL + 1;
    if (outcome == TIE) *pT = *pT + 1;
}

void playGame(int sheldon, int leonard, int games, int *pS, int *pL, int *pT)
{
    for (int i = 0; i < games; i++)
    {
        int outcome = determineWinner(leonard, sheldon);
        updateScores(outcome, pS, pL, pT);
        leonard = determineLeonardsNextShape(sheldon, leonard, outcome);
        sheldon = determineSheldonsNextShape(sheldon, leonard, outcome);
    }
}

void displayResults(char* sShape, int sWins, char* lShape, int lWins, int ties)
{
    printf("Sheldon's initial shape: %s\n", sShape);
    printf("Leonard's initial shape: %s\n\n", lShape);
    if (sWins > lWins) printf("Sheldon wins!\n");
    else if (lWins > sWins) printf("Leonard wins!\n");
    else printf("It's a draw!\n");
    printf("Sheldon won %d game(s), Leonard won %d game(s), and they tied %d game(s)\n", sWins, lWins, ties);
}

int main(int argc, char* argv[])
{
    int s = 0, l = 0, t = 0;
    printf("Student Kiwi\nRock-Paper-Scissors-Lizard-Spock\n\n");
    if (argc != 4)
    {
        printf("Need two shapes and a number\n");
        return 1;
    }
    _strlwr(argv[1]);
    _strlwr(argv[2]);
    playGame(convertShape(argv[1]), convertShape(argv[2]), atoi(argv[3]), &s, &l, &t);
    displayResults(argv[1], s, argv[2], l, t);
    return 0;
}
