/*
 * The runtime that is linked with every C program. It holds the conversation and judges nothing.
 *
 * A request and its reply are both lists of records: a letter, a 32-bit length, then that many bytes.
 * `protocol.rs` is the other end.
 */

#ifndef GRADER_RUNTIME_H
#define GRADER_RUNTIME_H

#define _GNU_SOURCE

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "grader.h"

enum { RECORD_HEAD = 5 };

/* Shared with the server, so that it outlives a crash. */
struct grader_log {
    size_t used;
    size_t last;
    size_t printed;
    unsigned draws;
    unsigned seedings;
    unsigned restarts;
    unsigned lines_typed;
    int was_refused_memory;
    char ending[96];
    char records[];
};

extern struct grader_log *grader_log;

/* The byte that fresh stack and heap are filled with. */
extern int grader_unset;

/* The request's record with this letter and index, ending in a NUL, or NULL. */
char *grader_field(char letter, int index, size_t *length);
long long grader_number(char letter);

void grader_record(char letter, const char *bytes, size_t length);

/* Ends the case with a verdict, and notes the line of the student's code that it had reached. */
void grader_end(const char *verdict) __attribute__((noreturn));

void grader_open_streams(void);
void grader_seed(void);

#endif
