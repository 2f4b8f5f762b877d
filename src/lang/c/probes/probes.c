/* Built with a solution while an assignment is learnt from it, and never with a submission. `trace.rs` reads its notes. */

#define _GNU_SOURCE

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "probes.h"

#ifndef PROBES
#define PROBES 1
#endif

#define NOTE(text) "\001" text "\002"

/* A run is given up after this many steps (or GRADER_STEPS), or this many reads past the end of its input. */
enum { MOST_STEPS = 20000000, STEPS_OF_A_PRINT = 100, MOST_EMPTY_READS = 8, MOST_INPUT = 1 << 22 };
enum { MOST_QUOTIENT = 9, MOST_DIVISIONS = 40 };

static unsigned counts[PROBES][2];
static long steps_left;
static char input[MOST_INPUT];

/* The solution's call of a course's function that asks for input. The site is -1 between such calls. */
static struct {
    int read_site, print_site;
    const void *caller;
} question = {-1, 0, NULL};

static long offset(void)
{
    long at = ftell(stdin);

    return at < 0 ? 0 : at;
}

static int has_given_up;

/* The last question has to come out, or nobody could tell that it went unanswered. */
static void give_up(void)
{
    has_given_up = 1;
    exit(0);
}

static void finish(void)
{
    if (has_given_up) {
        return;
    }
    printf("\001z %ld", offset());
    for (int i = 0; i < PROBES; i++) {
        printf(" %u %u", counts[i][0], counts[i][1]);
    }
    printf("\002");
}

/* The input is moved into memory, where its position can be asked for. */
static void start(void)
{
    static int has_started;
    const char *steps;
    size_t size;
    FILE *copy;

    if (has_started) {
        return;
    }
    has_started = 1;
    steps = getenv("GRADER_STEPS");
    steps_left = steps != NULL ? strtol(steps, NULL, 10) : MOST_STEPS;
    size = fread(input, 1, sizeof input, stdin);
    copy = size > 0 ? fmemopen(input, size, "r") : NULL;
    if (copy != NULL) {
        stdin = copy;
    }
    atexit(finish);
}

int probe_branch(int probe, int outcome)
{
    start();
    if (--steps_left < 0) {
        give_up();
    }
    counts[probe][outcome]++;
    return outcome;
}

/* Notes each time that a small quotient has just been reached, or is one short of the next. */
void probe_division(int probe, long dividend, long divisor)
{
    static int notes;

    if (dividend > 0 && divisor > 2 && dividend / divisor <= MOST_QUOTIENT &&
        (dividend % divisor == 0 || dividend % divisor == divisor - 1) && notes++ < MOST_DIVISIONS) {
        printf(NOTE("v %d %ld %ld"), probe, dividend, divisor);
    }
}

void probe_read(int site, const void *stream, const void *caller)
{
    static int empty_reads;

    if (stream != NULL && stream != stdin) {
        return;
    }
    if (feof(stdin) && ++empty_reads > MOST_EMPTY_READS) {
        give_up();
    }
    printf(NOTE("r %d %ld %ld"), site, (long)((intptr_t)caller - (intptr_t)start), offset());
}

void probe_ask(int read_site, int print_site, const void *caller)
{
    question.read_site = read_site;
    question.print_site = print_site;
    question.caller = caller;
    if (read_site < 0) {
        fputs(NOTE("q"), stdout);
    } else {
        printf(NOTE("p %d"), print_site);
    }
}

/* What the library prints afterwards is its way of asking again. */
void probe_library_read(const void *stream, int is_piecemeal)
{
    int is_within_line = is_piecemeal && offset() > 0 && input[offset() - 1] != '\n';

    if (question.read_site >= 0 && (stream == NULL || stream == stdin) && !is_within_line) {
        fputs(NOTE("q"), stdout);
        probe_read(question.read_site, stream, question.caller);
        printf(NOTE("p %d"), question.print_site);
    }
}

int probe_draw(int drawn, long sides)
{
    printf(NOTE("d %d %ld"), drawn, sides);
    return sides > 0 ? (int)(drawn % sides) : drawn;
}

/* Whether this is output that a person would see. If so, what follows is noted as coming from this place. */
static int is_shown(int site, const void *stream)
{
    if (stream != NULL && stream != stdout && stream != stderr) {
        return 0;
    }
    steps_left -= STEPS_OF_A_PRINT;
    printf("%s" NOTE("p %d"), stream == stderr ? NOTE("E") : "", site);
    return 1;
}

/* Writes one format with a note around each value, and another that gives the real numbers in full. */
static void mark_values(const char *format, char *marked, char *reals)
{
    reals = stpcpy(reals, "\001x");
    while (*format != '\0') {
        int length = *format == '%' ? (int)strspn(format + 1, "-+ #0123456789.*'hlLjzt") + 1 : 0;
        char letter = format[length];
        int is_real = strchr("fFeEgG", letter) != NULL;

        if (length == 0 || letter == '%' || letter == '\0') {
            length += letter != '\0';
            marked = stpncpy(marked, format, (size_t)length);
        } else {
            char kind = is_real ? 'f' : strchr("diuo", letter) != NULL ? 'i' : letter == 'c' ? 'c' : 's';

            length++;
            marked += sprintf(marked, NOTE("%c") "%.*s" NOTE("e"), kind, length, format);
            if (is_real && memchr(format, '*', (size_t)length) == NULL) {
                reals = stpcpy(reals, format[length - 2] == 'L' ? " =%.17Lg" : " =%.17g");
            } else {
                reals += sprintf(reals, " %s%.*s", is_real ? "=" : "", length, format);
            }
        }
        format += length;
    }
    strcpy(marked, NOTE("q")); /* NOLINT: the caller has made room for it. */
    strcpy(reals, "\002");     /* NOLINT */
}

static int print_marked(int site, void *stream, const char *format, va_list given)
{
    size_t room = strlen(format) * 5 + 16;
    char marked[room], reals[room];
    va_list arguments;

    if (!is_shown(site, stream)) {
        return vfprintf(stream, format, given);
    }
    mark_values(format, marked, reals);
    for (int is_marked = strchr(reals, '=') == NULL; is_marked <= 1; is_marked++) {
        va_copy(arguments, given);
        vprintf(is_marked ? marked : reals, arguments);
        va_end(arguments);
    }
    return vsnprintf(NULL, 0, format, given);
}

int probe_printf(int site, void *stream, const char *format, ...)
{
    va_list arguments;
    int count;

    va_start(arguments, format);
    count = print_marked(site, stream, format, arguments);
    va_end(arguments);
    return count;
}

/* A question such as "Name %d: " has values in it, which are no part of its wording. */
int probe_library_vprintf(const char *format, va_list arguments)
{
    int count;

    if (question.read_site < 0) {
        return vprintf(format, arguments);
    }
    count = print_marked(question.print_site, NULL, format, arguments);
    printf(NOTE("p %d"), question.print_site);
    return count;
}

int probe_text(int site, int is_literal, const char *end, const char *text, void *stream)
{
    if (!is_shown(site, stream)) {
        return fputs(text, stream);
    }
    printf("%s%s" NOTE("e") "%s" NOTE("q"), is_literal ? "" : NOTE("s"), text, end);
    return 1;
}

int probe_char(int site, int is_literal, int character, void *stream)
{
    if (!is_shown(site, stream)) {
        return fputc(character, stream);
    }
    printf("%s%c" NOTE("q"), is_literal ? "" : NOTE("c"), character);
    return (unsigned char)character;
}
