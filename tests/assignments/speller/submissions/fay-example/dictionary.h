#ifndef DICTIONARY_H
#define DICTIONARY_H

#include <stdbool.h>

// Reads a word list into memory
bool load(const char *file_name);
// Is the word in the list?
bool check(const char *word);
// How many words there are
int size(void);
// Gives the memory back
void unload(void);

#endif
