/* What drivers and stand-ins can ask of the grader. */

#ifndef GRADER_H
#define GRADER_H

#include <setjmp.h>

/* Adds one line to the conversation, apart from all that the program prints. */
void grader_report(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Offers numbers for the student's constants, as "name=number name=number". */
void grader_propose(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A number from the proposal that is being tried, or a setting of the reading. 0 if there is none. */
long grader_value(const char *name);

/* The constants that the student's source names, counted from 0. Returns 0 past the last. */
int grader_constant(int index, const char **name, long *value);

/* Makes a call, and abandons it if it asks for more input than the case has. */
#define grader_until_input_ends(call)       \
    do {                                    \
        jmp_buf grader_here;                \
        if (setjmp(grader_here) == 0) {     \
            grader_escape = &grader_here;   \
            (void)(call);                   \
        }                                   \
        grader_escape = 0;                  \
    } while (0)

extern jmp_buf *grader_escape;

#endif
