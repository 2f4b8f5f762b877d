// Speller, Bo Example
#ifndef DICT_H
#define DICT_H
#include <stdbool.h>

bool load(const char *fn);
bool check(const char *w);
int size(void);
void unload(void);
#endif
