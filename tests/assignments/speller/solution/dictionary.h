#ifndef DICTIONARY_H
#define DICTIONARY_H

#include <stdbool.h>

bool load(const char *path);
bool check(const char *word);
int size(void);
void unload(void);

#endif
