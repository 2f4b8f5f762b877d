/* Tells the grader of memory faults: errors as they happen, and at the end what was never freed or closed. */

#include "runtime.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FAULTS = 16, MOST_ROOTS = 256, MOST_FILES = 32, OUT_OF_THE_WAY_OF_FILES = 210 };

/* How a block was reached when the case ended. */
enum { UNREACHED, FROM_A_LEAK, FROM_THE_GIVEN, FROM_A_RESULT };

static const void *roots[MOST_ROOTS];
static size_t root_count;
static struct {
    FILE *stream;
    const void *opened_by;
} open_files[MOST_FILES];
static pid_t case_process;

/* The blocks that were never freed, by address, and those of them that are waiting to be searched. */
static struct grader_block **live, **waiting;
static size_t live_count;

void grader_tell_fault(const char *kind, const void *at, const struct grader_block *block, size_t count)
{
    static struct {
        const char *kind;
        const void *at;
    } told[MOST_FAULTS];
    static int told_count;
    struct grader_place here = grader_place_of(at);
    struct grader_place allocated = grader_place_of(block == NULL ? NULL : block->allocated_by);
    struct grader_place freed = grader_place_of(block == NULL ? NULL : block->freed_by);
    char line[160];

    for (int i = 0; i < told_count; i++) {
        if (told[i].at == at && strcmp(told[i].kind, kind) == 0) {
            return;
        }
    }
    if (told_count == MOST_FAULTS || getpid() != case_process) {
        return;
    }
    told[told_count].kind = kind;
    told[told_count++].at = at;
    snprintf(line, sizeof line, "fault: %s %zu %d %d %d %d %d %d", kind, count, here.file, here.line, allocated.file,
             allocated.line, freed.file, freed.line);
    grader_tell('p', line);
}

#ifdef GRADER_SANITIZE
const char *__asan_get_report_description(void);
void *__asan_get_report_address(void);
void __sanitizer_set_report_fd(void *descriptor);
void __sanitizer_set_death_callback(void (*callback)(void));

void __asan_on_error(void)
{
    const char *kind = __asan_get_report_description(), *address = __asan_get_report_address();
    const struct grader_block *block;
    char verdict[64];

    if (!grader_is_heap_watched()) {
        snprintf(verdict, sizeof verdict, "sanitizer:%s", kind);
        grader_end(verdict);
    }
    /* Copying a string onto itself is unwise, but it touches nothing that is not the program's. */
    if (strstr(kind, "overlap") != NULL) {
        return;
    }
    block = strstr(kind, "stack") != NULL || strstr(kind, "global") != NULL ? NULL : grader_block_near(address);
    if (block != NULL ? block->is_freed : strstr(kind, "after-free") != NULL) {
        grader_tell_fault("use-after-free", grader_own_frame(NULL), block, 1);
    } else {
        grader_tell_fault("overflow", grader_own_frame(NULL), block, 1);
    }
}

static void on_giving_up(void)
{
    grader_end("access");
}

/* Its own report would come among what the program prints. */
static void silence_sanitizer(void)
{
    int nothing = open("/dev/null", O_WRONLY);

    __sanitizer_set_report_fd((void *)(intptr_t)fcntl(nothing, F_DUPFD_CLOEXEC, OUT_OF_THE_WAY_OF_FILES));
    __sanitizer_set_death_callback(on_giving_up);
    close(nothing);
}
#else
static void silence_sanitizer(void)
{
}
#endif

void grader_watch_for_faults(void)
{
    case_process = getpid();
    grader_watch_heap();
    if (grader_is_heap_watched()) {
        silence_sanitizer();
    }
}

void grader_keep(const void *value, size_t size)
{
    for (size_t at = 0; at + sizeof(void *) <= size && root_count < MOST_ROOTS; at += sizeof(void *)) {
        memcpy(&roots[root_count], (const char *)value + at, sizeof(void *));
        root_count += grader_block_at(roots[root_count]) != NULL || size == sizeof(void *);
    }
}

FILE *grader_opened(FILE *stream, const void *caller)
{
    for (int i = 0; stream != NULL && i < MOST_FILES; i++) {
        if (open_files[i].stream == NULL) {
            open_files[i].stream = stream;
            open_files[i].opened_by = caller;
            break;
        }
    }
    return stream;
}

int grader_hook_fclose(FILE *stream)
{
    for (int i = 0; i < MOST_FILES; i++) {
        if (open_files[i].stream == stream) {
            open_files[i].stream = NULL;
        }
    }
    return fclose(stream);
}

static int by_address(const void *one, const void *other)
{
    const char *first = (*(struct grader_block *const *)one)->start, *second = (*(struct grader_block *const *)other)->start;

    return (first > second) - (first < second);
}

static int is_within(const void *address, const void *entry)
{
    const struct grader_block *block = *(struct grader_block *const *)entry;

    return (const char *)address < block->start ? -1 : (const char *)address > block->start + block->size;
}

static struct grader_block *live_block_around(const void *address)
{
    struct grader_block **found = bsearch(address, live, live_count, sizeof(struct grader_block *), is_within);

    return found == NULL ? NULL : *found;
}

/* Marks all that `first` leads to, but not `first` itself. Any word that looks like a pointer is taken for one. */
static void reach_from(struct grader_block *first, int how)
{
    size_t count = 0;

    for (waiting[count++] = first; count > 0;) {
        const struct grader_block *block = waiting[--count];
        const void *const *words = (const void *const *)(const void *)block->start;

        /* One word more, for a link that was written past the end of a block that is too small. */
        for (size_t i = 0; i <= block->size / sizeof *words; i++) {
            struct grader_block *next = words[i] == NULL ? NULL : live_block_around(words[i]);

            if (next != NULL && next != first && next->reached < how) {
                next->reached = how;
                waiting[count++] = next;
            }
        }
    }
}

static void tell_leaks(void)
{
    size_t given = 0, all = 0;

    for (struct grader_block *block = grader_blocks; block != NULL; block = block->older) {
        all += !block->is_freed;
    }
    live = malloc((2 * all + 1) * sizeof(struct grader_block *));
    if (live == NULL) {
        return;
    }
    waiting = live + all;
    for (struct grader_block *block = grader_blocks; block != NULL && live_count < all; block = block->older) {
        live[live_count] = block;
        live_count += !block->is_freed;
    }
    qsort(live, live_count, sizeof(struct grader_block *), by_address);
    for (size_t i = 0; i < root_count; i++) {
        struct grader_block *block = roots[i] == NULL ? NULL : live_block_around(roots[i]);

        if (block != NULL) {
            block->reached = FROM_A_RESULT;
            reach_from(block, FROM_A_RESULT);
        }
    }
    for (size_t i = 0; i < live_count; i++) {
        given += live[i]->given == GRADER_LENT || (live[i]->given == GRADER_HANDED_OVER && live[i]->reached != FROM_A_RESULT);
        if (live[i]->allocated_by == NULL && live[i]->reached == UNREACHED) {
            reach_from(live[i], FROM_THE_GIVEN);
        }
    }
    /* What a leaked block leads to is lost with it, and is no fault of its own. */
    for (struct grader_block *block = grader_blocks; block != NULL; block = block->older) {
        if (!block->is_freed && block->reached == UNREACHED) {
            reach_from(block, FROM_A_LEAK);
        }
    }
    for (size_t i = 0; i < live_count; i++) {
        if (live[i]->reached == UNREACHED && live[i]->allocated_by != NULL) {
            grader_tell_fault("leak", live[i]->first_allocated_by, live[i], 1);
        }
    }
    if (given > 0) {
        grader_tell_fault("given-leak", NULL, NULL, given);
    }
}

/* It comes after the program's own destructors, in which a course's library may free what it handed out. */
__attribute__((destructor(101))) static void tell_what_is_left(void)
{
    if (grader_is_heap_watched()) {
        tell_leaks();
    }
    for (int i = 0; i < MOST_FILES; i++) {
        if (open_files[i].stream != NULL) {
            grader_tell_fault("unclosed-file", open_files[i].opened_by, NULL, 1);
        }
    }
}
