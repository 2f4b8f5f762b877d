#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include "tree.h"

struct tree **find(struct tree **at, const char *word)
{
    while (*at && strcasecmp(word, (*at)->word))
        at = &(*at)->side[strcasecmp(word, (*at)->word) > 0];
    return at;
}

void add(struct tree **root, const char *word)
{
    struct tree **at = find(root, word);
    if (!*at) strcpy((*at = calloc(1, sizeof **at))->word, word);
}
