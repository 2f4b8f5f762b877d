/* Right functions, in the student's own numbers, that take the place of wrong ones while another is tested. */

#include <stdio.h>
#include <string.h>

#include "grader.h"
#include "names.h"

/* Round this circle a shape is beaten by the next, which is the better answer, and by the third after it. */
static const char *const CIRCLE[SHAPES] = {"rock", "paper", "scissors", "spock", "lizard"};

static int number(const char *name)
{
    return (int)grader_value(name);
}

static int position(int shape)
{
    for (int i = 0; i < SHAPES; i++) {
        if (number(CIRCLE[i]) == shape) {
            return i;
        }
    }
    return -1;
}

int convertShape(char *shape)
{
    for (int i = 0; i < SHAPES; i++) {
        if (strcmp(shape, SHAPE_NAMES[i]) == 0) {
            return number(shape);
        }
    }
    return -1000;
}

int getBetterShape(int shape)
{
    return number(CIRCLE[(position(shape) + 1) % SHAPES]);
}

int determineWinner(int sheldon, int leonard)
{
    int steps = (position(leonard) - position(sheldon) + SHAPES) % SHAPES;

    /* Counting what is no shape as a tie makes the mistake show. */
    if (steps == 0 || position(sheldon) < 0 || position(leonard) < 0) {
        return number("tie");
    }
    return number(steps % 2 == 1 ? "leonard" : "sheldon");
}

int determineSheldonsNextShape(int sheldon, int leonard, int outcome)
{
    (void)leonard;
    if (sheldon != number("spock")) {
        return number("spock");
    }
    if (outcome == number("tie")) {
        return number("lizard");
    }
    return number(outcome == number("sheldon") ? "rock" : "paper");
}

int determineLeonardsNextShape(int sheldon, int leonard, int outcome)
{
    if (outcome == number("leonard")) {
        return leonard;
    }
    return getBetterShape(outcome == number("tie") ? leonard : sheldon);
}

void updateScores(int outcome, int *sheldonWins, int *leonardWins, int *ties)
{
    *sheldonWins += outcome == number("sheldon");
    *leonardWins += outcome == number("leonard");
    *ties += outcome == number("tie");
}

void playGame(int sheldon, int leonard, int rounds, int *sheldonWins, int *leonardWins, int *ties)
{
    for (long left = rounds + grader_value("extra_in_play_game"); left > 0; left--) {
        int outcome = determineWinner(sheldon, leonard);

        updateScores(outcome, sheldonWins, leonardWins, ties);
        leonard = determineLeonardsNextShape(sheldon, leonard, outcome);
        sheldon = determineSheldonsNextShape(sheldon, leonard, outcome);
    }
}

void displayResults(char *sheldon, int sheldonWins, char *leonard, int leonardWins, int ties)
{
    printf("Sheldon's initial shape: %s\nLeonard's initial shape: %s\n\n", sheldon, leonard);
    puts(sheldonWins == leonardWins ? "Tie game!" : sheldonWins > leonardWins ? "Sheldon wins!" : "Leonard wins!");
    printf("Sheldon won %d game(s), Leonard won %d game(s), and they tied %d game(s)\n", sheldonWins, leonardWins,
           ties);
}
