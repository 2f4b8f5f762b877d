/*
 * Proposes the student's numbers for shapes and outcomes. Any one function may be wrong, so there are
 * several ways to find them, likeliest first. The grader keeps the proposal that earns the most.
 */

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "grader.h"
#include "names.h"

int convertShape(char *shape);
int determineWinner(int sheldonsShape, int leonardsShape);
int getBetterShape(int shape);
void updateScores(int outcome, int *sheldonWins, int *leonardWins, int *ties);

static int distinct(const int *values, int count)
{
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            if (values[i] == values[j]) {
                return 0;
            }
        }
    }
    return 1;
}

static void propose(const int *shapes, const int *outcomes)
{
    if (distinct(shapes, SHAPES) && distinct(outcomes, OUTCOMES)) {
        grader_propose("rock=%d paper=%d scissors=%d lizard=%d spock=%d sheldon=%d leonard=%d tie=%d", shapes[0],
                       shapes[1], shapes[2], shapes[3], shapes[4], outcomes[0], outcomes[1], outcomes[2]);
    }
}

/* Finds the constant with the shortest name that holds the word. */
static int named(const char *word, int *value)
{
    const char *name;
    long number;
    size_t shortest = 0;

    for (int i = 0; grader_constant(i, &name, &number); i++) {
        char lower[64] = "";

        for (size_t at = 0; name[at] != '\0' && at + 1 < sizeof lower; at++) {
            lower[at] = (char)tolower((unsigned char)name[at]);
        }
        if (strstr(lower, word) != NULL && (shortest == 0 || strlen(name) < shortest)) {
            shortest = strlen(name);
            *value = (int)number;
        }
    }
    return shortest > 0;
}

static int is_shape(const int *shapes, long value)
{
    for (int i = 0; i < SHAPES; i++) {
        if (shapes[i] == value) {
            return 1;
        }
    }
    return 0;
}

/* Notes which counter, if just one, updateScores raises for this number. */
static void try_outcome(int number, int *outcomes, int *found)
{
    int counts[OUTCOMES] = {0};

    updateScores(number, &counts[0], &counts[1], &counts[2]);
    for (int i = 0; i < OUTCOMES; i++) {
        if (counts[i] == 1 && counts[0] + counts[1] + counts[2] == 1 && !found[i]) {
            outcomes[i] = number;
            found[i] = 1;
        }
    }
}

/* Tries each number that the program names, and the small ones, for the outcome at `open`. */
static void propose_each_for(const int *shapes, int *outcomes, int open)
{
    const char *name;
    long value;

    for (int i = 0; grader_constant(i, &name, &value); i++) {
        if (!is_shape(shapes, value)) {
            outcomes[open] = (int)value;
            propose(shapes, outcomes);
        }
    }
    for (outcomes[open] = -1; outcomes[open] <= OUTCOMES; outcomes[open]++) {
        propose(shapes, outcomes);
    }
}

static void propose_with_outcomes(const int *shapes)
{
    int outcomes[OUTCOMES] = {0};
    int seen[SHAPES * SHAPES];
    int found[OUTCOMES] = {0};
    const char *name;
    long value;

    if (!distinct(shapes, SHAPES)) {
        return;
    }
    if (named("sheldon", &outcomes[0]) && named("leonard", &outcomes[1]) &&
        (named("tie", &outcomes[2]) || named("draw", &outcomes[2]))) {
        propose(shapes, outcomes);
    }
    /* Each of the first three shapes loses to the next: three chances to get an answer that is right. */
    for (int i = 0; i < 3; i++) {
        int loser = shapes[i], victor = shapes[(i + 1) % 3];

        outcomes[0] = determineWinner(victor, loser);
        outcomes[1] = determineWinner(loser, victor);
        outcomes[2] = determineWinner(loser, loser);
        propose(shapes, outcomes);
    }
    for (int i = 0; i < SHAPES * SHAPES; i++) {
        seen[i] = determineWinner(shapes[i / SHAPES], shapes[i % SHAPES]);
    }
    for (int i = 0; i < SHAPES * SHAPES; i++) {
        try_outcome(seen[i], outcomes, found);
    }
    for (int i = 0; grader_constant(i, &name, &value); i++) {
        if (!is_shape(shapes, value)) {
            try_outcome((int)value, outcomes, found);
        }
    }
    for (int number = 0; number <= 4; number++) {
        try_outcome(number == 4 ? -1 : number, outcomes, found);
    }
    propose(shapes, outcomes);

    /* determineWinner may have only two answers, and leave ties to its caller. */
    outcomes[0] = determineWinner(shapes[1], shapes[0]);
    outcomes[1] = determineWinner(shapes[0], shapes[1]);
    outcomes[2] = determineWinner(shapes[0], shapes[0]);
    if (!distinct(outcomes, OUTCOMES)) {
        propose_each_for(shapes, outcomes, 2);
    }
}

void constants_by_name(void)
{
    static const char *const STEMS[SHAPES] = {"rock", "paper", "sci", "liz", "spo"};
    int shapes[SHAPES];

    for (int i = 0; i < SHAPES; i++) {
        if (!named(SHAPE_NAMES[i], &shapes[i]) && !named(STEMS[i], &shapes[i])) {
            return;
        }
    }
    propose_with_outcomes(shapes);
}

void constants_by_asking(void)
{
    int shapes[SHAPES];

    for (int i = 0; i < SHAPES; i++) {
        char name[32];

        snprintf(name, sizeof name, "%s", SHAPE_NAMES[i]);
        shapes[i] = convertShape(name);
    }
    propose_with_outcomes(shapes);

    /* Perhaps one name gets the wrong number, or two get each other's. */
    for (int i = 0; i < SHAPES; i++) {
        int given = shapes[i];

        for (shapes[i] = 0; shapes[i] <= SHAPES; shapes[i]++) {
            propose_with_outcomes(shapes);
        }
        for (int j = 0; j < SHAPES; j++) {
            shapes[i] = given;
            shapes[i] = getBetterShape(shapes[j]);
            propose_with_outcomes(shapes);
        }
        for (int j = 0; j < i; j++) {
            shapes[i] = shapes[j];
            shapes[j] = given;
            propose_with_outcomes(shapes);
            shapes[j] = shapes[i];
        }
        shapes[i] = given;
    }
}

void constants_by_counting(void)
{
    static const int FROM_ZERO[SHAPES] = {0, 1, 2, 3, 4};
    static const int FROM_ONE[SHAPES] = {1, 2, 3, 4, 5};

    /* First, and with no call, so that there is a proposal even when every function crashes. */
    propose(FROM_ZERO, FROM_ZERO);
    propose_with_outcomes(FROM_ZERO);
    propose_with_outcomes(FROM_ONE);
}
