#ifndef COURSE_H
#define COURSE_H

#include <stdbool.h>
#include <stdio.h>

#define LONGEST_WORD 45

/* Prompts, and returns a line of standard input without its newline, or NULL at the end.
   Do not free it: the library does so at exit. */
char *read_line(const char *prompt);

/* Reads the next run of letters into word, which has room for LONGEST_WORD + 1 characters.
   A longer run is cut short. Returns false at the end of the file. */
bool read_word(FILE *file, char *word);

#endif
