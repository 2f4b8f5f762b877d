#include "course.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct line {
    struct line *next;
    char text[256];
};

static struct line *lines;

static void free_lines(void)
{
    while (lines != NULL) {
        struct line *next = lines->next;
        free(lines);
        lines = next;
    }
}

char *read_line(const char *prompt)
{
    printf("%s", prompt);
    fflush(stdout);
    struct line *line = malloc(sizeof *line);
    if (line == NULL || fgets(line->text, sizeof line->text, stdin) == NULL) {
        free(line);
        return NULL;
    }
    if (lines == NULL) {
        atexit(free_lines);
    }
    line->next = lines;
    lines = line;
    line->text[strcspn(line->text, "\n")] = '\0';
    return line->text;
}

bool read_word(FILE *file, char *word)
{
    int c, length = 0;
    while ((c = fgetc(file)) != EOF && (isalpha(c) || length == 0)) {
        if (isalpha(c) && length < LONGEST_WORD) {
            word[length++] = c;
        }
    }
    word[length] = '\0';
    printf("[read %s]\n", word);
    return length > 0;
}
