/* What programs written for Windows compilers expect to find. `dialect.h` declares these. */

#include "runtime.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_TARGETS = 16 };

/* A command is run only where the rubric allows processes, and never one that only tends the screen. */
int grader_hook_system(const char *command)
{
    static const char *const FOR_THE_SCREEN[] = {GRADER_SCREEN_COMMANDS};

    for (size_t i = 0; command != NULL && i < sizeof FOR_THE_SCREEN / sizeof *FOR_THE_SCREEN; i++) {
        size_t length = strlen(FOR_THE_SCREEN[i]);

        if (strncasecmp(command, FOR_THE_SCREEN[i], length) == 0 && !isalnum((unsigned char)command[length])) {
            return 0;
        }
    }
    if (grader_number('p') <= 1) {
        return 0;
    }
    grader_need_descriptors();
    return system(command); /* NOLINT: running the student's command is the point. */
}

/* For calls that only clear, colour, move or wait. */
#define DOES_NOTHING(name, result)    \
    long grader_hook_##name(void)     \
    {                                 \
        return result;                \
    }

DOES_NOTHING(getch, '\r')
DOES_NOTHING(_getch, '\r')
DOES_NOTHING(getche, '\r')
DOES_NOTHING(_getche, '\r')
DOES_NOTHING(kbhit, 1)
DOES_NOTHING(_kbhit, 1)
DOES_NOTHING(clrscr, 0)
DOES_NOTHING(Beep, 1)
DOES_NOTHING(GetStdHandle, 0)
DOES_NOTHING(SetConsoleTextAttribute, 1)
DOES_NOTHING(SetConsoleOutputCP, 1)
DOES_NOTHING(SetConsoleCP, 1)
DOES_NOTHING(SetConsoleTitle, 1)

#define ALSO_WITH_UNDERSCORE(type, name, parameters, arguments) \
    type grader_hook__##name parameters                         \
    {                                                           \
        return grader_hook_##name arguments;                    \
    }

static char *convert(char *text, int (*to_case)(int))
{
    for (char *at = text; *at != '\0'; at++) {
        *at = (char)to_case((unsigned char)*at);
    }
    return text;
}

char *grader_hook_strlwr(char *text)
{
    return convert(text, tolower);
}

char *grader_hook_strupr(char *text)
{
    return convert(text, toupper);
}

int grader_hook_stricmp(const char *one, const char *other)
{
    return strcasecmp(one, other);
}

int grader_hook_strcmpi(const char *one, const char *other)
{
    return strcasecmp(one, other);
}

int grader_hook_strnicmp(const char *one, const char *other, size_t most)
{
    return strncasecmp(one, other, most);
}

char *grader_hook_strrev(char *text)
{
    for (size_t left = 0, right = strlen(text); left + 1 < right; left++, right--) {
        char kept = text[left];

        text[left] = text[right - 1];
        text[right - 1] = kept;
    }
    return text;
}

/* Only base 10 has a sign. */
char *grader_hook_itoa(int number, char *text, int base)
{
    int has_sign = base == 10 && number < 0;
    unsigned rest = has_sign ? 0U - (unsigned)number : (unsigned)number;
    size_t length = 0;

    do {
        text[length++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base % 36];
        rest /= (unsigned)base;
    } while (rest > 0);
    text[length] = '-';
    text[length + (size_t)has_sign] = '\0';
    return grader_hook_strrev(text);
}

ALSO_WITH_UNDERSCORE(char *, strrev, (char *text), (text))
ALSO_WITH_UNDERSCORE(char *, itoa, (int number, char *text, int base), (number, text, base))
ALSO_WITH_UNDERSCORE(char *, strlwr, (char *text), (text))
ALSO_WITH_UNDERSCORE(char *, strupr, (char *text), (text))
ALSO_WITH_UNDERSCORE(int, stricmp, (const char *one, const char *other), (one, other))
ALSO_WITH_UNDERSCORE(int, strcmpi, (const char *one, const char *other), (one, other))
ALSO_WITH_UNDERSCORE(int, strnicmp, (const char *one, const char *other, size_t most), (one, other, most))

int grader_hook__strlwr_s(char *text)
{
    convert(text, tolower);
    return 0;
}

char *grader_hook__strdup(const char *text)
{
    return strdup(text);
}

/* Collects the pointers, leaving out the size that follows each one for %s, %c and %[. */
static void collect(const char *format, va_list arguments, void **targets)
{
    int count = 0;

    while (count < MOST_TARGETS && (format = strchr(format, '%')) != NULL) {
        int is_stored = format[1] != '*' && format[1] != '%';

        format += 1 + strspn(format + 1, "*0123456789hlLjzt");
        if (*format == '\0') {
            return;
        }
        if (is_stored) {
            targets[count++] = va_arg(arguments, void *);
            if (strchr("sc[", *format) != NULL) {
                (void)va_arg(arguments, unsigned);
            }
        }
        format++;
    }
}

#define SCANS(scan, from)                                                                                    \
    void *t[MOST_TARGETS] = {0};                                                                             \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    collect(format, arguments, t);                                                                           \
    va_end(arguments);                                                                                       \
    return scan(from, format, t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], t[8], t[9], t[10], t[11], t[12], \
                t[13], t[14], t[15])

int grader_hook_scanf_s(const char *format, ...)
{
    SCANS(fscanf, stdin);
}

int grader_hook_fscanf_s(FILE *stream, const char *format, ...)
{
    SCANS(fscanf, stream);
}

int grader_hook_sscanf_s(const char *text, const char *format, ...)
{
    SCANS(sscanf, text);
}

#define PRINTS(call)             \
    va_list arguments;           \
    int count;                   \
    va_start(arguments, format); \
    count = call;                \
    va_end(arguments);           \
    return count

int grader_hook_printf_s(const char *format, ...)
{
    PRINTS(vprintf(format, arguments));
}

int grader_hook_fprintf_s(FILE *stream, const char *format, ...)
{
    PRINTS(vfprintf(stream, format, arguments));
}

int grader_hook_sprintf_s(char *text, size_t room, const char *format, ...)
{
    PRINTS(vsnprintf(text, room, format, arguments));
}

int grader_hook_fopen_s(FILE **stream, const char *path, const char *mode)
{
    *stream = fopen(path, mode);
    return *stream == NULL ? errno : 0;
}

char *grader_hook_gets_s(char *text, size_t room)
{
    if (fgets(text, (int)room, stdin) == NULL) {
        return NULL;
    }
    text[strcspn(text, "\n")] = '\0';
    return text;
}

int grader_hook_strncpy_s(char *to, size_t room, const char *from, size_t most)
{
    snprintf(to, room, "%.*s", (int)strnlen(from, most), from);
    return 0;
}

int grader_hook_strcpy_s(char *to, size_t room, const char *from)
{
    return grader_hook_strncpy_s(to, room, from, room);
}

int grader_hook_strcat_s(char *to, size_t room, const char *from)
{
    size_t used = strnlen(to, room);

    return grader_hook_strcpy_s(to + used, room - used, from);
}

char *grader_hook_strtok_s(char *text, const char *separators, char **rest)
{
    return strtok_r(text, separators, rest);
}
