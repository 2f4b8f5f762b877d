/*
 * The standard streams, which record the conversation and give a line only when the program reads.
 *
 * Here and in the other files, `grader_hook_NAME` takes the place of NAME unless the student defines NAME.
 */

#include "runtime.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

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

static FILE *open_stream(char *letter)
{
#ifdef __GLIBC__
    return fopencookie(letter, *letter == 'i' ? "r" : "w", (cookie_io_functions_t){.read = on_read, .write = on_write});
#else
    return funopen(letter, *letter == 'i' ? on_read : NULL, *letter == 'i' ? NULL : on_write, NULL, NULL);
#endif
}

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

static void record_line(char letter, const char *format, va_list arguments)
{
    char line[1024];

    vsnprintf(line, sizeof line, format, arguments);
    grader_record(letter, line, strlen(line));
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

static int is_standard(const FILE *stream)
{
    return stream == stdin || stream == stdout || stream == stderr;
}

int grader_hook_fileno(FILE *stream)
{
    return is_standard(stream) ? (stream != stdin) + (stream == stderr) : fileno(stream);
}

ssize_t grader_hook_read(int descriptor, void *bytes, size_t room)
{
    return descriptor == 0 ? type(bytes, room) : read(descriptor, bytes, room);
}

ssize_t grader_hook_write(int descriptor, const void *bytes, size_t length)
{
    if (descriptor == 1 || descriptor == 2) {
        return print(descriptor == 1 ? 'o' : 'e', bytes, length);
    }
    return write(descriptor, bytes, length);
}

int grader_hook_dprintf(int descriptor, const char *format, ...)
{
    FILE *stream = descriptor == 1 ? stdout : descriptor == 2 ? stderr : NULL;
    va_list arguments;
    int count;

    va_start(arguments, format);
    count = stream != NULL ? vfprintf(stream, format, arguments) : vdprintf(descriptor, format, arguments);
    va_end(arguments);
    return count;
}

/* On Windows, flushing or rewinding the input throws the rest of the typed line away. */
static void drop_typed_line(void)
{
    if (!grader_number('z')) {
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

void grader_hook_rewind(FILE *stream)
{
    if (stream == stdin) {
        drop_typed_line();
    } else {
        rewind(stream);
    }
}

int grader_hook_setvbuf(FILE *stream, char *buffer, int mode, size_t size)
{
    return is_standard(stream) ? 0 : setvbuf(stream, buffer, mode, size);
}

void grader_hook_setbuf(FILE *stream, char *buffer)
{
    grader_hook_setvbuf(stream, buffer, buffer == NULL ? _IONBF : _IOFBF, BUFSIZ);
}

FILE *grader_hook_freopen(const char *path, const char *mode, FILE *stream)
{
    FILE *file;

    if (!is_standard(stream)) {
        return freopen(path, mode, stream);
    }
    file = path == NULL ? stream : fopen(path, mode);
    if (file != NULL) {
        *(stream == stdin ? &stdin : stream == stdout ? &stdout : &stderr) = file;
    }
    return file;
}

/* Streams made by hand cannot take wide characters. */
int grader_hook_wprintf(const wchar_t *format, ...)
{
    wchar_t wide[2048] = {0};
    va_list arguments;
    int count;

    va_start(arguments, format);
    count = vswprintf(wide, sizeof wide / sizeof *wide - 1, format, arguments);
    va_end(arguments);
    printf("%ls", wide);
    return count;
}
