/* What the driver that `lang/c/calls` writes asks of the runtime: to make values from a case's text, and show them. */

#ifndef GRADER_CALLS_H
#define GRADER_CALLS_H

#include <stddef.h>

enum grader_kind {
    GRADER_HIDDEN,
    GRADER_BOOL,
    GRADER_CHAR,
    GRADER_SIGNED,
    GRADER_UNSIGNED,
    GRADER_REAL,
    GRADER_POINTER,
    GRADER_POINTER_TO_CONST,
    GRADER_ARRAY,
    /* An array whose length another argument gives. Its size is set by the value that is made. */
    GRADER_ROW,
    GRADER_STRUCT
};

/* A struct's values come first, then its links to its own kind, and last any link that points back. */
struct grader_member {
    size_t offset;
    int type;
};

struct grader_type {
    enum grader_kind kind;
    size_t size;
    /* What it points at, or holds. */
    int target;
    const struct grader_member *members;
    int values, links, back_links;
};

extern struct grader_type *grader_types;

/* The case's call as it was written. */
const char *grader_call_text(void);

/* Whether the case is one plain call of this function. `grader_make` then takes its arguments in turn. */
int grader_is_call_of(const char *function);

/* Makes a value from `text`, or with NULL from the next argument. Each `?` stands for the next of `numbers`. */
void *grader_make(int type, const char *text, const long double *numbers);

enum { GRADER_IN_ORDER = -2 };

/* The length that a function has told of the array that it gave, if that is a new block of at least so many. Else -1. */
long grader_length(int type, const void *array, long told);

/* It tells whether a call has changed the value. */
unsigned grader_hash(int type, const void *value);

/*
 * Reports that `label` gave this value, or left `name` as it. With no value, it was left as it was. `count` is how many
 * a pointer has, or -1 if that is unknown, or GRADER_IN_ORDER for a tree's values from left to right.
 */
void grader_show(const char *label, const char *name, int type, const void *value, long count);

/* The case has got this value back, so what it leads to has not leaked. */
void grader_keep(const void *value, size_t size);

#endif
