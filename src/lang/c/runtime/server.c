/* Starts once per submission and forks for each case, which is several times faster than starting anew. */

#include "runtime.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The unit in which the system tells a process's memory. */
#ifdef __APPLE__
enum { PER_KILOBYTE = 1024 };
#else
enum { PER_KILOBYTE = 1 };
#endif

static size_t log_capacity;

/* Output that follows output of its kind joins its record. */
void grader_record(char letter, const char *bytes, size_t length)
{
    struct grader_log *log = grader_log;
    int joins = log->used > 0 && log->records[log->last] == letter && (letter == 'o' || letter == 'e');
    uint32_t size;

    if (log->used + RECORD_HEAD + length > log_capacity) {
        grader_end("flooded");
    }
    log->summary.lines_typed += letter == 'i';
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
    struct grader_summary summary = grader_log->summary;

    summary.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    summary.microseconds = (uint32_t)grader_microseconds_in(usage);
    summary.kilobytes = (uint32_t)(usage->ru_maxrss / PER_KILOBYTE);
    summary.size_of_records = (uint32_t)(grader_log->used > log_capacity ? 0 : grader_log->used);
    transfer(descriptor, &summary, sizeof summary, 1);
    transfer(descriptor, grader_log->records, summary.size_of_records, 1);
}

static void *map(size_t size, int sharing)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);

    if (memory == MAP_FAILED) {
        _exit(1);
    }
    return memory;
}

#if defined __GLIBC__ && !defined GRADER_SANITIZE
extern void (*__fini_array_start[])(void), (*__fini_array_end[])(void);
extern char __gxx_personality_v0 __attribute__((weak));

static void leave(int status, void *unused)
{
    size_t left = ((uintptr_t)__fini_array_end - (uintptr_t)__fini_array_start) / sizeof *__fini_array_start;

    (void)unused;
    while (left > 0) {
        __fini_array_start[--left]();
    }
    fflush(NULL);
    _exit(status);
}

/*
 * Shutting the shared libraries down touches many pages, and shows nothing. So a case leaves once the program's own
 * `atexit` functions and destructors have run. C++ has streams of its own to close, and goes the long way.
 */
__attribute__((constructor(102))) static void skip_shutdown(void)
{
    if (!grader_is_direct && &__gxx_personality_v0 == NULL) {
        on_exit(leave, NULL);
    }
}
#endif

static int serve(char *capacity)
{
    int requests = dup(0), replies = dup(1), nothing = open("/dev/null", O_RDWR);

    if (nothing < 0) {
        return 1;
    }
    dup2(nothing, 0);
    dup2(nothing, 1);
    log_capacity = strtoul(capacity, NULL, 10);
    grader_log = map(sizeof *grader_log + log_capacity, MAP_SHARED);
    grader_open_streams();
    grader_catch_signals();
    transfer(replies, capacity, 1, 1);

    for (;;) {
        struct rusage usage;
        uint32_t size;
        char *fields;
        int status;
        pid_t child;

        transfer(requests, &size, sizeof size, 0);
        fields = map(size, MAP_PRIVATE);
        transfer(requests, fields, size, 0);
        /* All of it, or the next case could print what a hidden one printed. */
        memset(grader_log, 0, sizeof *grader_log + (grader_log->used < log_capacity ? grader_log->used : log_capacity));
        child = fork();
        if (child == 0) {
            close(requests);
            close(replies);
            grader_prepare_case(fields, size);
            grader_run_case();
        }
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
            return 1;
        }
        reply(replies, status, &usage);
        munmap(fields, size);
    }
}

int main(int argc, char **argv)
{
    if (grader_is_direct) {
        grader_run_case();
    }
    return argc == 2 ? serve(argv[1]) : 1;
}
