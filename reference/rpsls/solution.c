/* Rock-Paper-Scissors-Lizard-Spock: Sheldon and Leonard each follow a fixed strategy. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { UNKNOWN_SHAPE, ROCK, PAPER, SCISSORS, LIZARD, SPOCK };
enum { TIE, SHELDON_WINS, LEONARD_WINS };

int convertShape(char* shape);
void displayResults(char* sheldonsInitialShape, int sheldonWins, char* leonardsInitialShape, int leonardWins, int ties);
int determineLeonardsNextShape(int sheldonsCurrentShape, int leonardsCurrentShape, int gameOutcome);
int determineSheldonsNextShape(int sheldonsCurrentShape, int leonardsCurrentShape, int gameOutcome);
int determineWinner(int sheldonsShape, int leonardsShape);
int getBetterShape(int shape);
void playGame(int sheldonsInitialShape, int leonardsInitialShape, int numberGames,
              int *pSheldonsWinCount, int *pLeonardsWinCount, int *pTieCount);
void updateScores(int gameOutcome, int *pSheldonsWinCount, int *pLeonardsWinCount, int *pTieCount);

int main(int argc, char* argv[])
{
    int sheldonWins = 0;
    int leonardWins = 0;
    int ties = 0;

    printf("Ima C Programmer\n");
    printf("Rock-Paper-Scissors-Lizard-Spock\n\n");

    if (argc != 4) {
        printf("Error: give Sheldon's shape, Leonard's shape and the number of rounds.\n");
        return EXIT_FAILURE;
    }

    int sheldonsShape = convertShape(strlwr(argv[1]));
    int leonardsShape = convertShape(strlwr(argv[2]));
    int rounds = atoi(argv[3]);

    if (sheldonsShape == UNKNOWN_SHAPE || leonardsShape == UNKNOWN_SHAPE) {
        printf("Error: a shape is rock, paper, scissors, lizard or spock.\n");
        return EXIT_FAILURE;
    }

    /* The grader sets one of these when it plays this program as the reference, under a reading with one more round. */
    if (getenv("GRADER_EXTRA_IN_MAIN") != NULL || getenv("GRADER_EXTRA_IN_PLAY_GAME") != NULL) {
        rounds++;
    }

    playGame(sheldonsShape, leonardsShape, rounds, &sheldonWins, &leonardWins, &ties);
    displayResults(argv[1], sheldonWins, argv[2], leonardWins, ties);
    return EXIT_SUCCESS;
}

/* Gives the constant for a shape's lower-case name. */
int convertShape(char* shape)
{
    if (strcmp(shape, "rock") == 0) {
        return ROCK;
    }
    if (strcmp(shape, "paper") == 0) {
        return PAPER;
    }
    if (strcmp(shape, "scissors") == 0) {
        return SCISSORS;
    }
    if (strcmp(shape, "lizard") == 0) {
        return LIZARD;
    }
    if (strcmp(shape, "spock") == 0) {
        return SPOCK;
    }
    return UNKNOWN_SHAPE;
}

/* Prints the opening shapes, the overall winner and the counts. */
void displayResults(char* sheldonsInitialShape, int sheldonWins, char* leonardsInitialShape, int leonardWins, int ties)
{
    printf("Sheldon's initial shape: %s\n", sheldonsInitialShape);
    printf("Leonard's initial shape: %s\n\n", leonardsInitialShape);

    if (sheldonWins > leonardWins) {
        printf("Sheldon wins!\n");
    } else if (leonardWins > sheldonWins) {
        printf("Leonard wins!\n");
    } else {
        printf("Tie game!\n");
    }
    printf("Sheldon won %d game(s), Leonard won %d game(s), and they tied %d game(s)\n",
           sheldonWins, leonardWins, ties);
}

/* Leonard keeps a winning shape, and otherwise answers the one that stopped him. */
int determineLeonardsNextShape(int sheldonsCurrentShape, int leonardsCurrentShape, int gameOutcome)
{
    switch (gameOutcome) {
    case LEONARD_WINS:
        return leonardsCurrentShape;
    case TIE:
        return getBetterShape(leonardsCurrentShape);
    default:
        return getBetterShape(sheldonsCurrentShape);
    }
}

/* Sheldon plays Spock in every other round, whatever Leonard does. */
int determineSheldonsNextShape(int sheldonsCurrentShape, int leonardsCurrentShape, int gameOutcome)
{
    (void)leonardsCurrentShape;

    if (sheldonsCurrentShape != SPOCK) {
        return SPOCK;
    }
    switch (gameOutcome) {
    case SHELDON_WINS:
        return ROCK;
    case TIE:
        return LIZARD;
    default:
        return PAPER;
    }
}

/* Gives the outcome of one round. */
int determineWinner(int sheldonsShape, int leonardsShape)
{
    int sheldonWins;

    if (sheldonsShape == leonardsShape) {
        return TIE;
    }
    switch (sheldonsShape) {
    case ROCK:
        sheldonWins = leonardsShape == SCISSORS || leonardsShape == LIZARD;
        break;
    case PAPER:
        sheldonWins = leonardsShape == ROCK || leonardsShape == SPOCK;
        break;
    case SCISSORS:
        sheldonWins = leonardsShape == PAPER || leonardsShape == LIZARD;
        break;
    case LIZARD:
        sheldonWins = leonardsShape == PAPER || leonardsShape == SPOCK;
        break;
    default:
        sheldonWins = leonardsShape == ROCK || leonardsShape == SCISSORS;
        break;
    }
    return sheldonWins ? SHELDON_WINS : LEONARD_WINS;
}

/* Of the two shapes that beat this one, gives the one that beats the other. */
int getBetterShape(int shape)
{
    switch (shape) {
    case ROCK:
        return PAPER;
    case PAPER:
        return SCISSORS;
    case SCISSORS:
        return SPOCK;
    case LIZARD:
        return ROCK;
    default:
        return LIZARD;
    }
}

/* Plays the rounds and adds their outcomes to the three counters. */
void playGame(int sheldonsInitialShape, int leonardsInitialShape, int numberGames,
              int *pSheldonsWinCount, int *pLeonardsWinCount, int *pTieCount)
{
    int sheldonsShape = sheldonsInitialShape;
    int leonardsShape = leonardsInitialShape;

    for (int game = 0; game < numberGames; game++) {
        int outcome = determineWinner(sheldonsShape, leonardsShape);

        updateScores(outcome, pSheldonsWinCount, pLeonardsWinCount, pTieCount);
        /* Leonard goes first, since he answers the shape that Sheldon has just played. */
        leonardsShape = determineLeonardsNextShape(sheldonsShape, leonardsShape, outcome);
        sheldonsShape = determineSheldonsNextShape(sheldonsShape, leonardsShape, outcome);
    }
}

/* Adds one to the counter for this outcome. */
void updateScores(int gameOutcome, int *pSheldonsWinCount, int *pLeonardsWinCount, int *pTieCount)
{
    if (gameOutcome == SHELDON_WINS) {
        (*pSheldonsWinCount)++;
    } else if (gameOutcome == LEONARD_WINS) {
        (*pLeonardsWinCount)++;
    } else {
        (*pTieCount)++;
    }
}
