/*
 * Author: Student Jackal
 * Purpose: plays the game from the TV show
 */
#include <stdio.h>
#include <stdlib.h>

#define ROCK      100
#define PAPER     200
#define SCISSORS  300
#define LIZARD    400
#define SPOCK     500

#define SHELDON_WON   1
#define LEONARD_WON  -1
#define TIED          0

int convertShape(char* shape) {
    int value = 0;
    if (strcmp(shape, "rock") == 0) {
        value = ROCK;
    } else if (strcmp(shape, "paper") == 0) {
        value = PAPER;
    } else if (strcmp(shape, "scissors") == 0) {
        value = SCISSORS;
    } else if (strcmp(shape, "lizard") == 0) {
        value = LIZARD;
    } else if (strcmp(shape, "spock") == 0) {
        value = SPOCK;
    }
    return value;
}

void displayResults(char* sheldonStart, int sheldonWins, char* leonardStart, int leonardWins, int games) {
    int ties = games - sheldonWins - leonardWins;
    printf("Sheldon's initial shape: %s\n", sheldonStart);
    printf("Leonard's initial shape: %s\n", leonardStart);
    printf("\n");
    if (sheldonWins > leonardWins) {
        printf("Sheldon wins!\n");
    } else if (sheldonWins < leonardWins) {
        printf("Leonard wins!\n");
    } else {
        printf("Tie game!\n");
    }
    printf("Sheldon won %d game(s), ", sheldonWins);
    printf("Leonard won %d game(s), ", leonardWins);
    printf("and they tied %d game(s)\n", ties);
}

int determineWinner(int sh, int le) {
    if (sh == le) {
        return TIED;
    } else if ((sh == SCISSORS && le == PAPER) || (sh == PAPER && le == ROCK) ||
               (sh == ROCK && le == LIZARD) || (sh == SPOCK && le == LIZARD) ||
               (sh == SPOCK && le == SCISSORS) || (sh == SCISSORS && le == LIZARD) ||
               (sh == LIZARD && le == PAPER) || (sh == PAPER && le == SPOCK) ||
               (sh == SPOCK && le == ROCK) || (sh == ROCK && le == SCISSORS)) {
        return SHELDON_WON;
    }
    return LEONARD_WON;
}

int getBetterShape(int shape) {
    if (shape == SPOCK) {
        return LIZARD;
    } else if (shape == LIZARD) {
        return ROCK;
    } else if (shape == SCISSORS) {
        return SPOCK;
    }
    return shape + 100;
}

int determineLeonardsNextShape(int sh, int le, int outcome) {
    if (outcome == LEONARD_WON) {
        return le;
    }
    return getBetterShape(outcome == TIED ? le : sh);
}

int determineSheldonsNextShape(int sh, int le, int outcome) {
    if (sh != SPOCK) {
        return SPOCK;
    } else if (outcome > 0) {
        return ROCK;
    } else if (outcome < 0) {
        return PAPER;
    }
    return LIZARD;
}

void updateScores(int outcome, int *pSheldon, int *pLeonard, int *pTies) {
    if (outcome == SHELDON_WON) {
        (*pSheldon)++;
    } else if (outcome == LEONARD_WON) {
        (*pLeonard)++;
    } else {
        (*pTies)++;
    }
}

void playGame(int sh, int le, int games, int *pSheldon, int *pLeonard, int *pTies) {
    int played = 0;
    while (played < games) {
        int outcome = determineWinner(sh, le);
        updateScores(outcome, pSheldon, pLeonard, pTies);
        le = determineLeonardsNextShape(sh, le, outcome);
        sh = determineSheldonsNextShape(sh, le, outcome);
        played++;
    }
}

int main(int argc, char *argv[]) {
    int sheldonWins = 0, leonardWins = 0, ties = 0, games;
    printf("Student Jackal\n");
    printf("Rock-Paper-Scissors-Lizard-Spock\n\n");
    if (argc != 4) {
        printf("Usage: game shape shape rounds\n");
        return -1;
    }
    strlwr(argv[1]);
    strlwr(argv[2]);
    games = atoi(argv[3]);
    playGame(convertShape(argv[1]), convertShape(argv[2]), games, &sheldonWins, &leonardWins, &ties);
    displayResults(argv[1], sheldonWins, argv[2], leonardWins, games);
    return 0;
}
