/* Calls one required function at a time and reports what it did, in words rather than the student's numbers. */

#include <stdio.h>
#include <stdlib.h>

#include "grader.h"
#include "names.h"

int convertShape(char *shape);
void displayResults(char *sheldonsShape, int sheldonWins, char *leonardsShape, int leonardWins, int ties);
int determineLeonardsNextShape(int sheldonsShape, int leonardsShape, int outcome);
int determineSheldonsNextShape(int sheldonsShape, int leonardsShape, int outcome);
int determineWinner(int sheldonsShape, int leonardsShape);
int getBetterShape(int shape);
void playGame(int sheldonsShape, int leonardsShape, int rounds, int *sheldonWins, int *leonardWins, int *ties);
void updateScores(int outcome, int *sheldonWins, int *leonardWins, int *ties);

static int number(const char *name)
{
    return (int)grader_value(name);
}

static const char *shape_name(int shape)
{
    for (int i = 0; i < SHAPES; i++) {
        if (number(SHAPE_NAMES[i]) == shape) {
            return SHAPE_NAMES[i];
        }
    }
    return "a number that is no shape";
}

static const char *outcome_name(int outcome)
{
    for (int i = 0; i < OUTCOMES; i++) {
        if (number(OUTCOME_NAMES[i]) == outcome) {
            return OUTCOME_NAMES[i];
        }
    }
    return "a number that is no outcome";
}

void convert(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char copy[32];

        snprintf(copy, sizeof copy, "%s", argv[i]);
        grader_report("convertShape(\"%s\") gives %s", argv[i], shape_name(convertShape(copy)));
    }
}

void winner(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char first[16], second[16];

        if (sscanf(argv[i], "%15s %15s", first, second) == 2) {
            int outcome = determineWinner(number(first), number(second));

            grader_report("determineWinner(%s, %s) gives %s", first, second, outcome_name(outcome));
        }
    }
}

void better(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        grader_report("getBetterShape(%s) gives %s", argv[i], shape_name(getBetterShape(number(argv[i]))));
    }
}

static void strategy(const char *name, int (*next)(int, int, int), int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char first[16], second[16], outcome[16];

        if (sscanf(argv[i], "%15s %15s %15s", first, second, outcome) == 3) {
            int shape = next(number(first), number(second), number(outcome));

            grader_report("%s(%s, %s, %s) gives %s", name, first, second, outcome, shape_name(shape));
        }
    }
}

void sheldon(int argc, char **argv)
{
    strategy("determineSheldonsNextShape", determineSheldonsNextShape, argc, argv);
}

void leonard(int argc, char **argv)
{
    strategy("determineLeonardsNextShape", determineLeonardsNextShape, argc, argv);
}

void update(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        int sheldons = 3, leonards = 5, ties = 7;

        updateScores(number(argv[i]), &sheldons, &leonards, &ties);
        grader_report("updateScores(%s) turns 3, 5, 7 into %d, %d, %d", argv[i], sheldons, leonards, ties);
    }
}

void play(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char first[16], second[16];
        int rounds, sheldons = 0, leonards = 0, ties = 0;

        if (sscanf(argv[i], "%15s %15s %d", first, second, &rounds) == 3) {
            playGame(number(first), number(second), rounds, &sheldons, &leonards, &ties);
            grader_report("playGame(%s, %s, %d) counts %d for Sheldon, %d for Leonard, %d tied", first, second,
                          rounds, sheldons, leonards, ties);
        }
    }
}

void display(int argc, char **argv)
{
    if (argc == 6) {
        displayResults(argv[1], atoi(argv[2]), argv[3], atoi(argv[4]), atoi(argv[5]));
    }
}
