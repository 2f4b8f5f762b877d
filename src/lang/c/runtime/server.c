/* Starts once per submission and forks for each case, which is several times faster than starting anew. */

#include "runtime.h"

#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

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
struct line {
    const char *address;
    int file;
    int number;
};
extern struct function grader_functions[];
extern const struct entry grader_entries[];
extern const struct line *const grader_lines[];
extern int grader_own_main(int argc, char **argv, char **environment);
extern char **environ;

enum { FRAMES = 64, MOST_ARGS = 1024, NEAR_STACK = 100 << 20 };

struct grader_log *grader_log;
int grader_unset;
static size_t log_capacity;
static char *request;
static uint32_t request_size;
static const char *stack_top;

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

/* Output that follows output of its kind joins its record. */
void grader_record(char letter, const char *bytes, size_t length)
{
    struct grader_log *log = grader_log;
    int joins = log->used > 0 && log->records[log->last] == letter && (letter == 'o' || letter == 'e');
    uint32_t size;

    if (log->used + RECORD_HEAD + length > log_capacity) {
        grader_end("flooded");
    }
    log->lines_typed += letter == 'i';
    if (!joins) {
        log->last = log->used;
        log->records[log->last] = letter;
        log->used += RECORD_HEAD;
    }
    memcpy(log->records + log->used, bytes, length);
    log->used += length;
    size = (uint32_t)(log->used - log->last - RECORD_HEAD);
    memcpy(log->records + log->last + 1, &size, sizeof size);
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

void grader_end(const char *verdict)
{
    void *frames[FRAMES];
    int count;

    if (grader_log->ending[0] != '\0') {
        _exit(0);
    }
    /* Written first, since walking a damaged stack can crash again. */
    snprintf(grader_log->ending, sizeof grader_log->ending, "%.60s", verdict);
    count = backtrace(frames, FRAMES);
    for (int i = 0; i < count; i++) {
        /* A return address is just past its call. */
        const struct line *line = line_at((const char *)frames[i] - 1);

        if (line != NULL) {
            snprintf(grader_log->ending, sizeof grader_log->ending, "%.60s %d %d", verdict, line->file, line->number);
            break;
        }
    }
    _exit(0);
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    const char *address = info->si_addr;

    (void)context;
    if (number == SIGPROF) {
        grader_end("spun");
    } else if (number == SIGXFSZ) {
        grader_end("large-file");
    } else if (grader_log->was_refused_memory) {
        grader_end("memory");
    } else if (number == SIGFPE) {
        grader_end("division");
    } else if (number == SIGABRT) {
        grader_end("abort");
    } else if ((uintptr_t)stack_top - (uintptr_t)address < NEAR_STACK) {
        grader_end("stack");
    }
    grader_end(number == SIGSEGV && info->si_code == SEGV_MAPERR && (uintptr_t)address < 4096 ? "null" : "access");
}

#ifdef GRADER_SANITIZE
const char *__asan_get_report_description(void);

void __asan_on_error(void)
{
    char verdict[64];

    snprintf(verdict, sizeof verdict, "sanitizer:%s", __asan_get_report_description());
    grader_end(verdict);
}
#endif

static void catch_signals(void)
{
    static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGPROF, SIGXFSZ};
    static char spare[1 << 16];
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};

    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        sigaction(SIGNALS[i], &action, NULL);
    }
}

static void set_limits(void)
{
    long long milliseconds = grader_number('t');
    struct itimerval timer = {.it_value = {milliseconds / 1000, (int)(milliseconds % 1000 * 1000)}};
    /* The timer gives the verdict. This stops a program that has turned the timer off. */
    struct rlimit seconds = {(rlim_t)milliseconds / 1000 + 1, (rlim_t)milliseconds / 1000 + 1};
    struct rlimit none = {0, 0};

    setitimer(ITIMER_PROF, &timer, NULL);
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

static void run_case(void)
{
    static char name[] = "program";
    static char *argv[MOST_ARGS + 2] = {name};
    const char *call = grader_field('c', 0, NULL);
    char *variable;
    int argc = 1;

    while (argc <= MOST_ARGS && (argv[argc] = grader_field('a', argc - 1, NULL)) != NULL) {
        argc++;
    }
    for (int i = 0; (variable = grader_field('E', i, NULL)) != NULL; i++) {
        putenv(variable);
    }
    choose_functions();
    grader_seed();
    set_limits();
    fill_stack();
    if (call == NULL) {
        exit(grader_own_main(argc, argv, environ));
    }
    for (const struct entry *entry = grader_entries; entry->name != NULL; entry++) {
        if (strcmp(entry->name, call) == 0) {
            entry->call(argc, argv);
        }
    }
    exit(0);
}

static void transfer(int descriptor, void *bytes, size_t length, int is_write)
{
    for (size_t done = 0; done < length;) {
        char *at = (char *)bytes + done;
        ssize_t count = is_write ? write(descriptor, at, length - done) : read(descriptor, at, length - done);

        if (count <= 0) {
            _exit(0);
        }
        done += (size_t)count;
    }
}

static void reply(int descriptor, int status, const struct rusage *usage)
{
    struct grader_log *log = grader_log;
    struct {
        uint32_t size;
        char summary[160];
    } head = {(uint32_t)(log->used > log_capacity ? 0 : log->used), ""};
    long microseconds = (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000L + usage->ru_utime.tv_usec +
                        usage->ru_stime.tv_usec;

    snprintf(head.summary, sizeof head.summary, "%d %ld %u %u %u %.95s",
             WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), microseconds, log->draws, log->seedings,
             log->restarts, log->ending);
    transfer(descriptor, &head, sizeof head, 1);
    transfer(descriptor, log->records, head.size, 1);
}

static void *map(size_t size, int sharing)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);

    if (memory == MAP_FAILED) {
        _exit(1);
    }
    return memory;
}

int main(int argc, char **argv)
{
    int requests = dup(0), replies = dup(1), nothing = open("/dev/null", O_RDWR);
    void *frame;

    if (argc != 3 || nothing < 0) {
        return 1;
    }
    dup2(nothing, 0);
    dup2(nothing, 1);
    log_capacity = strtoul(argv[1], NULL, 10);
    grader_unset = atoi(argv[2]);
    grader_log = map(sizeof *grader_log + log_capacity, MAP_SHARED);
    stack_top = (const char *)__builtin_frame_address(0);
    /* The first call loads the unwinder, which is not safe in a signal handler. */
    backtrace(&frame, 1);
    grader_open_streams();
    catch_signals();
    transfer(replies, argv[1], 1, 1);

    for (;;) {
        struct rusage usage;
        int status;
        pid_t child;

        transfer(requests, &request_size, sizeof request_size, 0);
        request = map(request_size, MAP_PRIVATE);
        transfer(requests, request, request_size, 0);
        /* All of it, or the next case could print what a hidden one printed. */
        memset(grader_log, 0, sizeof *grader_log + (grader_log->used < log_capacity ? grader_log->used : log_capacity));
        child = fork();
        if (child == 0) {
            close(requests);
            close(replies);
            run_case();
        }
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
            return 1;
        }
        reply(replies, status, &usage);
        munmap(request, request_size);
    }
}
