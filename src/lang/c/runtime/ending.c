/* Says how a case ended badly, and on which line. */

#include "runtime.h"

#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* The build adds a table for each file. Each ends with an entry of zeros. */
struct line {
    const char *address;
    int file;
    int number;
};
extern const struct line *const grader_lines[];

enum { FRAMES = 64, KNOWN_FRAMES = 251, NEAR_STACK = 100 << 20 };

/* An ARM processor does not mind dividing by zero, so the compiler is told to add a trap. */
#ifdef __aarch64__
enum { SIGNAL_OF_DIVISION = SIGTRAP };
#else
enum { SIGNAL_OF_DIVISION = SIGFPE };
#endif

static const char *stack_top;
static pid_t first_process;

/* How a child ends is for its parent to find out, and is no verdict on the case. */
static void end_if_child(int number)
{
    if (grader_is_direct && getpid() != first_process) {
        sigset_t all;

        sigfillset(&all);
        sigprocmask(SIG_UNBLOCK, &all, NULL);
        signal(number, SIG_DFL);
        raise(number);
        _exit(128 + number);
    }
}

static const struct line *line_at(const char *address)
{
    for (const struct line *const *table = grader_lines; *table != NULL; table++) {
        for (const struct line *line = *table; line->address != NULL; line++) {
            if (line->number > 0 && line->address <= address && address < line[1].address) {
                return line;
            }
        }
    }
    return NULL;
}

struct grader_place grader_place_of(const void *return_address)
{
    /* A return address is just past its call. */
    const struct line *line = return_address == NULL ? NULL : line_at((const char *)return_address - 1);

    return line == NULL ? (struct grader_place){0, 0} : (struct grader_place){line->file, line->number};
}

const void *grader_own_frame(const void *likely)
{
    static const void *known[KNOWN_FRAMES];
    const void **slot = &known[(uintptr_t)likely % KNOWN_FRAMES];
    void *frames[FRAMES];
    int count;

    if (likely != NULL && (!grader_is_heap_watched() || *slot == likely || grader_place_of(likely).line > 0)) {
        *slot = likely;
        return likely;
    }
    count = backtrace(frames, FRAMES);
    for (int i = 0; i < count; i++) {
        if (grader_place_of(frames[i]).line > 0) {
            return frames[i];
        }
    }
    return NULL;
}

void grader_end(const char *verdict)
{
    struct grader_summary *summary = &grader_log->summary;
    struct grader_place place;

    end_if_child(SIGABRT);
    if (summary->ending[0] != '\0') {
        _exit(0);
    }
    /* Written first, since walking a damaged stack can crash again. */
    snprintf(summary->ending, sizeof summary->ending, "%.60s", verdict);
    place = grader_place_of(grader_own_frame(NULL));
    if (place.line > 0) {
        snprintf(summary->ending, sizeof summary->ending, "%.60s %d %d", verdict, place.file, place.line);
    }
    /* The start of a line shows how far the program came. */
    if (grader_is_direct && ftrylockfile(stdout) == 0) {
        fflush(stdout);
    }
    _exit(0);
}

void grader_need_descriptors(void)
{
    if (!grader_is_direct) {
        grader_end("descriptors");
    }
}

/* A server may send no signal, not even the one that `abort` sends to its own process. */
void grader_hook_abort(void)
{
    if (grader_is_direct) {
        raise(SIGABRT);
    }
    grader_end("abort");
}

void grader_hook___assert_fail(void)
{
    grader_end("assertion");
}

/* Its name on macOS. */
void grader_hook___assert_rtn(void)
{
    grader_hook___assert_fail();
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    const char *address = info->si_addr;

    (void)context;
    end_if_child(number);
    if (grader_guard != NULL && (number == SIGSEGV || number == SIGBUS)) {
        siglongjmp(*grader_guard, 1);
    } else if (number == SIGPROF) {
        if (grader_renew_timer()) {
            return;
        }
        grader_end("spun");
    } else if (number == SIGXFSZ) {
        grader_end("large-file");
    } else if (grader_log->was_refused_memory) {
        grader_end("memory");
    } else if (number == SIGNAL_OF_DIVISION) {
        grader_end("division");
    } else if (number == SIGABRT) {
        grader_end("abort");
    } else if ((uintptr_t)stack_top - (uintptr_t)address < NEAR_STACK) {
        grader_end("stack");
    }
    grader_end(number == SIGSEGV && info->si_code == SEGV_MAPERR && (uintptr_t)address < 4096 ? "null" : "access");
}

void grader_catch_signals(void)
{
    static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGPROF, SIGXFSZ};
    static char spare[1 << 16];
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    void *frame;

    first_process = getpid();
    stack_top = (const char *)__builtin_frame_address(0);
    /* The first call loads the unwinder, which is not safe in a signal handler. */
    backtrace(&frame, 1);
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        sigaction(SIGNALS[i], &action, NULL);
    }
}
