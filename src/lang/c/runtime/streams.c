/*
 * A server's standard streams, which record the conversation and give a line only when the program reads. They
 * have no descriptors, so `build/needs.rs` keeps them from any program that could notice.
 *
 * Here and in the other files, `grader_hook_NAME` takes the place of NAME unless the student defines NAME.
 */

#include "runtime.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <stdio_ext.h>
#endif

jmp_buf *grader_escape;

static ssize_t print(char letter, const char *bytes, size_t length)
{
    static size_t most;

    if (most == 0) {
        most = (size_t)grader_number('m');
    }
    if (length > most - grader_log->printed) {
        grader_record(letter, bytes, most - grader_log->printed);
        grader_end("flooded");
    }
    grader_log->printed += length;
    grader_record(letter, bytes, length);
    return (ssize_t)length;
}

static ssize_t type(char *bytes, size_t room)
{
    static const char *unread;
    static size_t left;
    static int next;

    while (left == 0) {
        unread = grader_field('i', next, &left);
        if (unread != NULL) {
            next++;
            grader_record('i', "", 0);
        } else if (grader_number('z')) {
            return 0;
        } else if (grader_escape != NULL) {
            longjmp(*grader_escape, 1);
        } else {
            grader_end("asked");
        }
    }
    room = room < left ? room : left;
    memcpy(bytes, unread, room);
    unread += room;
    left -= room;
    return (ssize_t)room;
}

#ifdef __GLIBC__
typedef size_t length_t;
typedef ssize_t count_t;
#else
typedef int length_t;
typedef int count_t;
#endif

static count_t on_read(void *letter, char *bytes, length_t room)
{
    (void)letter;
    return (count_t)type(bytes, (size_t)room);
}

static count_t on_write(void *letter, const char *bytes, length_t length)
{
    return (count_t)print(*(char *)letter, bytes, (size_t)length);
}

/*
 * Input that stands for a file can be moved about in, which takes a real one. Two moves do not count: to the end,
 * which is a habit for clearing the keyboard, and back over what was not read, which the library does at exit.
 */
static int refuse_seek(const char *letter, long long offset, int from)
{
    if (*letter == 'i' && grader_number('f') && !(from == SEEK_END && offset == 0) && !(from == SEEK_CUR && offset < 0)) {
        grader_need_descriptors();
    }
    errno = ESPIPE;
    return -1;
}

#ifdef __GLIBC__
static int on_seek(void *letter, off64_t *offset, int from)
{
    return refuse_seek(letter, *offset, from);
}

static FILE *open_stream(char *letter)
{
    return fopencookie(letter, *letter == 'i' ? "r" : "w", (cookie_io_functions_t){on_read, on_write, on_seek, NULL});
}
#else
static fpos_t on_seek(void *letter, fpos_t offset, int from)
{
    return refuse_seek(letter, offset, from);
}

static FILE *open_stream(char *letter)
{
    return funopen(letter, *letter == 'i' ? on_read : NULL, *letter == 'i' ? NULL : on_write, on_seek, NULL);
}
#endif

void grader_open_streams(void)
{
    static char letters[] = "ioe";
    static char buffer[BUFSIZ];

    stdin = open_stream(&letters[0]);
    stdout = open_stream(&letters[1]);
    stderr = open_stream(&letters[2]);
    setvbuf(stdin, buffer, _IOFBF, sizeof buffer);
    /* Unbuffered, so that a crash keeps what came before it. */
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
}

void grader_tell(char letter, const char *line)
{
    if (grader_is_direct) {
        grader_send(letter, line);
    } else {
        grader_record(letter, line, strlen(line));
    }
}

static void record_line(char letter, const char *format, va_list arguments)
{
    char line[1024];

    vsnprintf(line, sizeof line, format, arguments);
    grader_tell(letter, line);
}

void grader_report(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    record_line('r', format, arguments);
    va_end(arguments);
}

void grader_propose(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    record_line('p', format, arguments);
    va_end(arguments);
}

long grader_value(const char *name)
{
    size_t length = strlen(name);
    const char *pairs = grader_field('v', 0, NULL);

    for (const char *at = pairs; at != NULL && (at = strstr(at, name)) != NULL && *at != '\0'; at++) {
        if ((at == pairs || at[-1] == ' ') && at[length] == '=') {
            return strtol(at + length + 1, NULL, 10);
        }
    }
    return 0;
}

int grader_constant(int index, const char **name, long *value)
{
    char *pair = grader_field('k', index, NULL);
    char *end;

    if (pair == NULL) {
        return 0;
    }
    *value = strtol(pair, &end, 10);
    *name = end + 1;
    return 1;
}

/*
 * On Windows, flushing or rewinding the keyboard throws the rest of the typed line away. Input that comes to an end may
 * have been written for `< file`, so there it does that only if the request asks.
 */
static void drop_typed_line(void)
{
    if (!grader_number('z') || grader_number('l')) {
#ifdef __GLIBC__
        __fpurge(stdin);
#else
        fpurge(stdin);
#endif
    }
}

int grader_hook_fflush(FILE *stream)
{
    if (stream != stdin) {
        return fflush(stream);
    }
    drop_typed_line();
    return 0;
}

/* A program that has read to the end, or has made a file its input, means what it says. */
void grader_hook_rewind(FILE *stream)
{
    if (stream == stdin && !feof(stdin) && (!grader_is_direct || isatty(0))) {
        drop_typed_line();
    } else {
        rewind(stream);
    }
}

/* Our own streams need the buffers that they have. */
int grader_hook_setvbuf(FILE *stream, char *buffer, int mode, size_t size)
{
    int is_ours = !grader_is_direct && (stream == stdin || stream == stdout || stream == stderr);

    return is_ours ? 0 : setvbuf(stream, buffer, mode, size);
}

void grader_hook_setbuf(FILE *stream, char *buffer)
{
    grader_hook_setvbuf(stream, buffer, buffer == NULL ? _IONBF : _IOFBF, BUFSIZ);
}

/* A name such as /dev/stdin can come from the case, so the build cannot know of it. */
FILE *grader_hook_fopen(const char *path, const char *mode)
{
    if (path != NULL && (strncmp(path, "/dev/std", 8) == 0 || strstr(path, "/fd/") != NULL)) {
        grader_need_descriptors();
    }
    return grader_opened(fopen(path, mode), __builtin_return_address(0));
}
