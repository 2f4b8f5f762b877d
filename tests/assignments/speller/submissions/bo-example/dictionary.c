#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <ctype.h>
#include "dictionary.h"
#include "course.h"

struct node {
    char w[LONGEST_WORD + 1];
    struct node *next;
};

// one list for each letter
struct node *tab[26];
int nwords = 0;

bool load(const char *fn) {
    FILE *f = fopen(fn, "r");
    if (!f) return false;
    struct node tmp;
    while (read_word(f, tmp.w)) {
        int h = tolower(tmp.w[0]) - 'a';
        tmp.next = tab[h];
        tab[h] = malloc(sizeof(struct node));
        *tab[h] = tmp;
        nwords++;
    }
    fclose(f);
    return true;
}

bool check(const char *w) {
    struct node *p = tab[tolower(w[0]) - 'a'];
    while (p && strcasecmp(w, p->w)) p = p->next;
    return p != NULL;
}

int size(void) {
    return nwords;
}

void unload(void) {
}
