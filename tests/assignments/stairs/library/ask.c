#include "ask.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static string answers[100];
static int answer_count;

static string next_line(const char *format, va_list arguments)
{
    string line = calloc(200, 1);
    int length = 0, c;

    answers[answer_count++ % 100] = line;
    vprintf(format, arguments);
    while ((c = fgetc(stdin)) != '\n' && c != EOF) {
        line[length] = c;
        length += length < 198;
    }
    return c == EOF && length == 0 ? NULL : line;
}

string ask_string(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    string line = next_line(format, arguments);
    va_end(arguments);
    return line;
}

int ask_int(const char *format, ...)
{
    for (;;) {
        va_list arguments;
        int number;
        char rest;

        va_start(arguments, format);
        string line = next_line(format, arguments);
        va_end(arguments);
        if (line == NULL) {
            return INT_MAX;
        }
        if (sscanf(line, "%d %c", &number, &rest) == 1) {
            return number;
        }
    }
}

__attribute__((destructor)) static void free_answers(void)
{
    for (int i = 0; i < 100; i++) {
        free(answers[i]);
    }
}
