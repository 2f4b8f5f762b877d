/* A hash table of words. */

#include "dictionary.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "course.h"

#define BUCKETS 31

struct entry {
    char *word;
    struct entry *next;
};

static struct entry *table[BUCKETS];
static int count;

static unsigned hash(const char *word)
{
    unsigned sum = 0;
    for (; *word != '\0'; word++) {
        sum = sum * 33 + tolower((unsigned char)*word);
    }
    return sum % BUCKETS;
}

bool load(const char *path)
{
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return false;
    }
    char word[LONGEST_WORD + 1];
    while (read_word(file, word)) {
        struct entry *entry = malloc(sizeof *entry);
        char *copy = malloc(strlen(word) + 1);
        if (entry == NULL || copy == NULL) {
            exit(1);
        }
        unsigned bucket = hash(word);
        entry->word = strcpy(copy, word);
        entry->next = table[bucket];
        table[bucket] = entry;
        count++;
    }
    fclose(file);
    return true;
}

bool check(const char *word)
{
    for (struct entry *entry = table[hash(word)]; entry != NULL; entry = entry->next) {
        if (strcasecmp(entry->word, word) == 0) {
            return true;
        }
    }
    return false;
}

int size(void)
{
    return count;
}

void unload(void)
{
    for (int i = 0; i < BUCKETS; i++) {
        while (table[i] != NULL) {
            struct entry *entry = table[i];
            table[i] = entry->next;
            free(entry->word);
            free(entry);
        }
    }
    count = 0;
}
