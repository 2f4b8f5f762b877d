#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include "course.h"
#include "dictionary.h"

#define SLOTS 4099

static char *slots[SLOTS];
static int filled;

/* Linear probing: the term's slot, or the first free one. */
static int probe(const char *term)
{
    int at = 0;
    for (size_t n = 0; term[n]; n++)
        at = (at * 26 + tolower(term[n])) % SLOTS;
    while (slots[at] != NULL && strcasecmp(slots[at], term) != 0)
        at = (at + 1) % SLOTS;
    return at;
}

static char *duplicate(const char *term)
{
    char *twin = malloc(strlen(term));
    strcpy(twin, term);
    return twin;
}

int size(void)
{
    return filled;
}

bool check(const char *term)
{
    return slots[probe(term)] != NULL;
}

bool load(const char *location)
{
    FILE *stream = fopen(location, "r");
    if (stream != NULL) {
        char term[LONGEST_WORD + 1];
        for (; filled < SLOTS - 1 && read_word(stream, term); filled++)
            slots[probe(term)] = duplicate(term);
        fclose(stream);
        return true;
    }
    return false;
}

void unload(void)
{
    for (int at = 0; at < SLOTS; at++) {
        free(slots[at]);
        slots[at] = NULL;
    }
    filled = 0;
}
