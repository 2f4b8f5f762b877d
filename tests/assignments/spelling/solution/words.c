#include "words.h"

#include <stdio.h>
#include <strings.h>

static char known[500][LONGEST + 1];
static int count;

int load(const char *path)
{
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return 0;
    }
    while (fscanf(file, "%45s", known[count]) == 1) {
        count++;
    }
    fclose(file);
    return 1;
}

int is_known(const char *word)
{
    for (int i = 0; i < count; i++) {
        if (strcasecmp(known[i], word) == 0) {
            return 1;
        }
    }
    return 0;
}
