#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "course.h"
#include "dictionary.h"

struct item
{
    char letters[LONGEST_WORD + 1];
    struct item *next;
};

// Words of the same length share a shelf
static struct item *shelves[LONGEST_WORD + 1];
static int item_count = 0;

// The link to the word, or the empty link at the end of its shelf
static struct item **locate(const char *word)
{
    struct item **link = &shelves[strlen(word)];
    while (*link != NULL && strcmp((*link)->letters, word) != 0)
    {
        link = &(*link)->next;
    }
    return link;
}

bool load(const char *file_name)
{
    FILE *word_list = fopen(file_name, "r");
    if (word_list == NULL)
    {
        return false;
    }
    char buffer[LONGEST_WORD + 1];
    while (read_word(word_list, buffer))
    {
        struct item *added = calloc(1, sizeof(struct item));
        strcpy(added->letters, buffer);
        *locate(buffer) = added;
        item_count++;
    }
    fclose(word_list);
    return true;
}

bool check(const char *word)
{
    char lowered[LONGEST_WORD + 1] = "";
    for (int index = 0; index < LONGEST_WORD && word[index] != '\0'; index++)
    {
        lowered[index] = tolower(word[index]);
    }
    return *locate(lowered) != NULL;
}

int size(void)
{
    return item_count;
}

void unload(void)
{
    for (int shelf = 0; item_count > 0; shelf++)
    {
        for (; shelves[shelf] != NULL; item_count--)
        {
            struct item *following = shelves[shelf]->next;
            free(shelves[shelf]);
            shelves[shelf] = following;
        }
    }
}
