#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include "course.h"
#include "dictionary.h"

#define ROWS 13

typedef struct box { char *data; struct box *after; } *link;

static link rows[ROWS];
static int boxes;

static int row_for(const char *data) {
    return tolower(data[strlen(data) - 1]) % ROWS;
}

bool load(const char *source) {
    FILE *handle = fopen(source, "r");
    if (!handle) { return false; }
    char data[LONGEST_WORD + 1];
    while (read_word(handle, data)) {
        link box = malloc(sizeof(struct box));
        box->data = calloc(strlen(data) + 1, 1);
        memcpy(box->data, data, strlen(data));
        box->after = rows[row_for(data)];
        rows[row_for(data)] = box;
        boxes += 1;
    }
    fclose(handle);
    return true;
}

bool check(const char *guess) {
    int hits = 0;
    for (link box = rows[row_for(guess)]; box; box = box->after) {
        hits += strcasecmp(guess, box->data) == 0;
    }
    return hits > 0;
}

int size(void) { return boxes; }

static void empty_row(link box) {
    if (!box) { return; }
    empty_row(box->after);
    free(box->data);
    free(box);
}

void unload(void) {
    for (int row = 0; row < ROWS; row++) {
        empty_row(rows[row]);
        free(rows[row]);
        rows[row] = NULL;
    }
    boxes = 0;
}
