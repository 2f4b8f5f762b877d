/* The words that cases use for shapes and outcomes. grader_value gives the student's number for each. */

#ifndef NAMES_H
#define NAMES_H

enum { SHAPES = 5, OUTCOMES = 3 };

static const char *const SHAPE_NAMES[SHAPES] = {"rock", "paper", "scissors", "lizard", "spock"};
static const char *const OUTCOME_NAMES[OUTCOMES] = {"sheldon", "leonard", "tie"};

#endif
