#include <stdio.h>
#include <strings.h>

int lookup(FILE *dictionary, const char *word)
{
    char entry[50];
    rewind(dictionary);
    while (fscanf(dictionary, "%49s", entry) == 1)
        if (!strcasecmp(entry, word)) return 1;
    return 0;
}
