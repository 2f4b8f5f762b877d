/*
 * The runtime that is linked with every C program. It holds the conversation and judges nothing.
 *
 * It starts in one of two ways: as a server with streams of its own making (`server.c`), or for one case on real
 * descriptors (`direct.c`).
 *
 * A request and its reply are both lists of records: a letter, a 32-bit length, then that many bytes.
 * `protocol.rs` is the other end.
 */

#ifndef GRADER_RUNTIME_H
#define GRADER_RUNTIME_H

#define _GNU_SOURCE

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#include "grader.h"
#include "grader_calls.h"

enum { RECORD_HEAD = 5 };

/* What the grader reads once a case has ended. */
struct grader_summary {
    uint32_t lines_typed;
    uint32_t draws;
    uint32_t seedings;
    uint32_t restarts;
    uint32_t early_draws;
    /* One more than the last seed, if that may be a constant. */
    uint32_t fixed_seed;
    uint32_t is_well_seeded;
    /* Only a server fills in these four. */
    int32_t status;
    uint32_t microseconds;
    uint32_t kilobytes;
    uint32_t size_of_records;
    char ending[96];
};

/* Shared with another process, so that it outlives a crash. */
struct grader_log {
    struct grader_summary summary;
    size_t used;
    size_t last;
    size_t printed;
    int was_refused_memory;
    char records[];
};

extern struct grader_log *grader_log;

/* Whether the standard streams are real descriptors. */
extern int grader_is_direct;

/* The byte that fresh stack and heap are filled with. */
extern int grader_unset;

/* The request's record with this letter and index, ending in a NUL, or NULL. */
char *grader_field(char letter, int index, size_t *length);
long long grader_number(char letter);

/* Adds to the conversation: the first in a server, and the second on real descriptors. */
void grader_record(char letter, const char *bytes, size_t length);
void grader_send(char letter, const char *text);

/* Adds a line that the program did not print, in whichever of those two ways is right. */
void grader_tell(char letter, const char *line);

/* A line of the student's code. The line is 0 where there is none. */
struct grader_place {
    int file;
    int line;
};

/* The innermost call that the student's code is making, by its return address. `likely` saves a search if it is that. */
const void *grader_own_frame(const void *likely);
struct grader_place grader_place_of(const void *return_address);

/* While this is set, a bad access jumps there and does not end the case. */
extern sigjmp_buf *grader_guard;

/* How a case gave a block to a function: to use, as with a string, or to own, as with the nodes of a list. */
enum { GRADER_LENT = 1, GRADER_HANDED_OVER };

/* How many bytes of room follow each block of a heap that is watched. */
enum { SPARE = 48 };

/* A block of a heap that is watched. */
struct grader_block {
    char *start;
    size_t size, room;
    /* A block that `realloc` has moved is still the one that was first allocated, if it leaks. */
    const void *allocated_by, *first_allocated_by, *freed_by;
    struct grader_block *older, *newer, *next_in_bucket, *next_freed;
    int is_zeroed, is_freed, is_single, given, reached;
};

/* The newest. */
extern struct grader_block *grader_blocks;

struct grader_block *grader_new_block(size_t size, const void *allocated_by, int is_zeroed);
struct grader_block *grader_block_at(const void *start);
struct grader_block *grader_block_near(const char *address);
int grader_is_heap_watched(void);
void grader_tell_fault(const char *kind, const void *at, const struct grader_block *block, size_t count);
FILE *grader_opened(FILE *stream, const void *caller);

/* Ends the case with a verdict, and notes the line of the student's code that it had reached. */
void grader_end(const char *verdict) __attribute__((noreturn));

enum { MICROSECONDS = 1000000 };

/* The CPU time that it tells of. */
struct rusage;
long long grader_microseconds_in(const struct rusage *usage);

/*
 * The system's timer counts CPU time in whole ticks, so on a busy machine it can come a third too early. This starts
 * it again for the time that is really left, and gives 0 if there is none.
 */
int grader_renew_timer(void);

/* Unless the descriptors are real already, ends the case so that the grader runs it again on real ones. */
void grader_need_descriptors(void);

void grader_catch_signals(void);
void grader_open_streams(void);
void grader_prepare_case(char *request, uint32_t size);
void grader_run_case(void) __attribute__((noreturn));
void grader_seed(void);
void grader_watch_for_faults(void);
void grader_watch_heap(void);

#endif
