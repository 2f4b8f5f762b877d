/* Randomness, the clock and temporary files, made the same on every run of a case. */

#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { TICK = 1000 };

/* How much faster than real time those sleeps and alarms go that cannot be skipped. */
enum { FASTER = 20 };

/* A larger seed may come from an address, or from a clock that is not the one here. */
enum { LARGEST_CONSTANT = 1 << 24 };

static uint64_t seed, state;
static int has_read_id;
static long long elapsed;

void grader_seed(void)
{
    state = seed = strtoull(grader_field('s', 0, NULL), NULL, 10);
}

/* The numbers that the case fixes, then SplitMix64, exactly as in `dice.rs`. */
int grader_hook_rand(void)
{
    const char *fixed = grader_field('d', (int)grader_log->summary.draws, NULL);
    uint64_t mixed = state += 0x9E3779B97F4A7C15U;

    grader_log->summary.draws++;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return fixed != NULL ? atoi(fixed) : (int)((mixed ^ (mixed >> 31)) >> 33);
}

/*
 * Seeding changes nothing, so that seeding in a loop plays as it does for a person, who takes seconds to type.
 * With no typing in between, the same seed would really give the same numbers again, and that is counted.
 */
void grader_hook_srand(unsigned given)
{
    static unsigned last_given, draws_then, lines_then;
    struct grader_summary *log = &grader_log->summary;

    if (log->seedings > 0 && given == last_given && log->draws > draws_then && log->lines_typed == lines_then) {
        log->restarts++;
    }
    if (log->seedings++ == 0) {
        log->early_draws = log->draws;
    }
    log->fixed_seed = elapsed == 0 && !has_read_id && given < LARGEST_CONSTANT ? given + 1 : 0;
    log->is_well_seeded = elapsed > 0 && given >= LARGEST_CONSTANT && log->early_draws == 0;
    last_given = given;
    draws_then = log->draws;
    lines_then = log->lines_typed;
}

void grader_hook_srandom(unsigned given)
{
    grader_hook_srand(given);
}

void grader_hook_srand48(long given)
{
    grader_hook_srand((unsigned)given);
}

long grader_hook_random(void)
{
    return grader_hook_rand();
}

long grader_hook_lrand48(void)
{
    return grader_hook_rand();
}

double grader_hook_drand48(void)
{
    return grader_hook_rand() / 2147483648.0;
}

/* These need no seeding. */
uint32_t grader_hook_arc4random(void)
{
    grader_log->summary.seedings = 1;
    return (uint32_t)grader_hook_rand();
}

uint32_t grader_hook_arc4random_uniform(uint32_t bound)
{
    return bound == 0 ? 0 : grader_hook_arc4random() % bound;
}

int grader_hook_rand_s(unsigned *number)
{
    *number = grader_hook_arc4random();
    return 0;
}

/* The clock starts from the seed, for programs that seed a generator of their own, and ticks when it is read. */
static long long now(void)
{
    elapsed += TICK;
    return (1700000000LL + (long long)(seed % 100000) * 7919) * MICROSECONDS + elapsed;
}

time_t grader_hook_time(time_t *out)
{
    time_t seconds = (time_t)(now() / MICROSECONDS);

    if (out != NULL) {
        *out = seconds;
    }
    return seconds;
}

clock_t grader_hook_clock(void)
{
    now();
    return (clock_t)elapsed;
}

int grader_hook_gettimeofday(struct timeval *out, void *zone)
{
    long long time = now();

    (void)zone;
    *out = (struct timeval){(time_t)(time / MICROSECONDS), (int)(time % MICROSECONDS)};
    return 0;
}

int grader_hook_clock_gettime(int which, struct timespec *out)
{
    long long time = now();

    (void)which;
    *out = (struct timespec){(time_t)(time / MICROSECONDS), (long)(time % MICROSECONDS) * 1000};
    return 0;
}

int grader_hook_timespec_get(struct timespec *out, int base)
{
    grader_hook_clock_gettime(0, out);
    return base;
}

/* A program that has other processes, threads or alarms needs its real id, and sleeps that let those act. */
static int has_company(void)
{
    return grader_number('o') != 0;
}

pid_t grader_hook_getpid(void)
{
    has_read_id = 1;
    return has_company() ? getpid() : (pid_t)(1000 + seed % 30000);
}

/* Gives how much is left, if a signal came first. */
static long long pass_time(long long microseconds)
{
    long long real = has_company() ? microseconds / FASTER : 0;
    struct timespec left = {(time_t)(real / MICROSECONDS), (long)(real % MICROSECONDS) * 1000};

    if (real > 0 && nanosleep(&left, &left) != 0) {
        real = (left.tv_sec * (long long)MICROSECONDS + left.tv_nsec / 1000) * FASTER;
        elapsed += microseconds - real;
        return real + 1;
    }
    elapsed += microseconds;
    return 0;
}

int grader_hook_usleep(unsigned microseconds)
{
    return pass_time(microseconds) == 0 ? 0 : -1;
}

unsigned grader_hook_sleep(unsigned seconds)
{
    return (unsigned)(pass_time((long long)seconds * MICROSECONDS) / MICROSECONDS);
}

void grader_hook_Sleep(unsigned long milliseconds)
{
    pass_time((long long)(uint32_t)milliseconds * 1000);
}

int grader_hook_nanosleep(const struct timespec *wanted, struct timespec *left)
{
    long long rest = pass_time((long long)(unsigned)wanted->tv_sec * MICROSECONDS + wanted->tv_nsec / 1000);

    if (left != NULL && rest != 0) {
        *left = (struct timespec){(time_t)(rest / MICROSECONDS), (long)(rest % MICROSECONDS) * 1000};
    }
    return rest == 0 ? 0 : -1;
}

unsigned grader_hook_alarm(unsigned seconds)
{
    long long real = (long long)seconds * MICROSECONDS / FASTER;
    struct itimerval timer = {.it_value = {(time_t)(real / MICROSECONDS), (int)(real % MICROSECONDS)}}, before;

    setitimer(ITIMER_REAL, &timer, &before);
    real = before.it_value.tv_sec * (long long)MICROSECONDS + before.it_value.tv_usec;
    return (unsigned)((real * FASTER + MICROSECONDS - 1) / MICROSECONDS);
}

int grader_hook_pause(void)
{
    if (!has_company()) {
        grader_end("waited");
    }
    return pause();
}

/* The library puts these in /tmp whatever TMPDIR says, and a program may write only in its own folder. */
char *grader_hook_tmpnam(char *name)
{
    static char own[L_tmpnam];
    static int count;

    snprintf(name == NULL ? own : name, sizeof own, "./.tmp%d", ++count);
    return name == NULL ? own : name;
}

FILE *grader_hook_tmpfile(void)
{
    char name[] = ".tmpXXXXXX";
    int descriptor = mkstemp(name);

    return descriptor < 0 || unlink(name) < 0 ? NULL : fdopen(descriptor, "w+");
}
