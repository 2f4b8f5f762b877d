#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include "course.h"
#include "dictionary.h"

typedef struct cell { struct cell *rest; char text[]; } cell;

static cell *chains[64];
static int stored;

static cell **chain(const char *s)
{
    return &chains[(tolower(*s) + 7 * strlen(s)) % 64];
}

bool load(const char *filename)
{
    char s[LONGEST_WORD + 1];
    FILE *in = fopen(filename, "r");
    if (!in)
        return false;
    for (; read_word(in, s); stored++) {
        cell *c = malloc(sizeof(cell) + strlen(s) + 1);
        strcpy(c->text, s);
        c->rest = *chain(s);
        *chain(s) = c;
    }
    fclose(in);
    return true;
}

static bool member(const cell *c, const char *s)
{
    return c && (!strcasecmp(c->text, s) || member(c->rest, s));
}

bool check(const char *s)
{
    return member(*chain(s), s);
}

int size(void)
{
    return stored;
}

static void drop(cell *c)
{
    if (c)
        drop(c->rest);
    free(c);
}

void unload(void)
{
    for (int k = 0; k < 64; k++) {
        drop(chains[k]);
        chains[k] = NULL;
    }
    stored = 0;
}
