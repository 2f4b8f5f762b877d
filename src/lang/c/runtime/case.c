/* Reads a request, and runs its case. */

#include "runtime.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>

/* The build adds these tables. Each ends with an entry of zeros. */
struct function {
    void *chosen;
    const char *name;
    void *own;
    void *stand_in;
};
struct entry {
    const char *name;
    void (*call)(int, char **);
};
extern struct function grader_functions[];
extern const struct entry grader_entries[];
extern int grader_own_main(int argc, char **argv, char **environment);
extern char **environ;

enum { MOST_ARGS = 1024 };

struct grader_log *grader_log;
int grader_unset;
static char *request;
static uint32_t request_size;

char *grader_field(char letter, int index, size_t *length)
{
    /* Where each letter was last looked for. Going on from there keeps 10,000 typed lines from taking 10,000 passes. */
    static struct {
        size_t at;
        int index;
    } cursors[UCHAR_MAX + 1];
    size_t *at = &cursors[(unsigned char)letter].at;
    int *passed = &cursors[(unsigned char)letter].index;
    uint32_t size;

    if (index < *passed) {
        *at = 0;
        *passed = 0;
    }
    for (; *at + RECORD_HEAD < request_size; *at += RECORD_HEAD + size) {
        memcpy(&size, request + *at + 1, sizeof size);
        if (request[*at] == letter && *passed == index) {
            if (length != NULL) {
                *length = size - 1;
            }
            return request + *at + RECORD_HEAD;
        }
        *passed += request[*at] == letter;
    }
    return NULL;
}

long long grader_number(char letter)
{
    const char *text = grader_field(letter, 0, NULL);

    return text == NULL ? 0 : strtoll(text, NULL, 10);
}

static long long microseconds_allowed;

long long grader_microseconds_in(const struct rusage *usage)
{
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * (long long)MICROSECONDS + usage->ru_utime.tv_usec +
           usage->ru_stime.tv_usec;
}

static void set_timer(long long microseconds)
{
    struct itimerval timer = {.it_value = {microseconds / MICROSECONDS, (int)(microseconds % MICROSECONDS)}};

    setitimer(ITIMER_PROF, &timer, NULL);
}

int grader_renew_timer(void)
{
    struct rusage usage;
    long long left;

    getrusage(RUSAGE_SELF, &usage);
    left = microseconds_allowed - grader_microseconds_in(&usage);
    if (left > 0) {
        set_timer(left);
    }
    return left > 0;
}

static void set_limits(void)
{
    long long milliseconds = grader_number('t');
    /* This only stops a program that has turned the timer off. It too can come early, so it stands well behind. */
    struct rlimit seconds = {(rlim_t)milliseconds * 2 / 1000 + 1, (rlim_t)milliseconds * 2 / 1000 + 1};
    struct rlimit none = {0, 0};

    microseconds_allowed = milliseconds * 1000;
    set_timer(microseconds_allowed);
    setrlimit(RLIMIT_CPU, &seconds);
    if (grader_number('p') <= 1) {
        setrlimit(RLIMIT_NPROC, &none);
    }
}

static void choose_functions(void)
{
    for (struct function *function = grader_functions; function->name != NULL; function++) {
        const char *name;

        function->chosen = function->own != NULL ? function->own : function->stand_in;
        for (int i = 0; (name = grader_field('w', i, NULL)) != NULL; i++) {
            if (strcmp(name, function->name) == 0 && function->stand_in != NULL) {
                function->chosen = function->stand_in;
            }
        }
    }
}

/* For compilers that cannot give locals a pattern themselves. It also wipes what the server left there. */
static __attribute__((noinline)) void fill_stack(void)
{
    char space[8192];

    memset(space, grader_unset, sizeof space);
    __asm__ volatile("" : : "r"(space) : "memory");
}

void grader_prepare_case(char *given, uint32_t size)
{
    char *variable;

    request = given;
    request_size = size;
    for (int i = 0; (variable = grader_field('E', i, NULL)) != NULL; i++) {
        putenv(variable);
    }
    grader_unset = (int)grader_number('u');
    choose_functions();
    grader_seed();
    grader_watch_for_faults();
    set_limits();
}

void grader_run_case(void)
{
    static char *argv[MOST_ARGS + 2];
    const char *call = grader_field('c', 0, NULL);
    int argc = 0;

    while (argc <= MOST_ARGS && (argv[argc] = grader_field('a', argc, NULL)) != NULL) {
        argc++;
    }
    fill_stack();
    if (call == NULL) {
        exit(grader_own_main(argc, argv, environ));
    }
    for (const struct entry *entry = grader_entries; entry->name != NULL; entry++) {
        /* A call that is written out goes to the driver that the grader has written. */
        if (strcmp(entry->name, strchr(call, '(') == NULL ? call : "grader_written_calls") == 0) {
            entry->call(argc, argv);
        }
    }
    exit(0);
}
