#ifndef DICTIONARY_INCLUDED
#define DICTIONARY_INCLUDED

#include <stdbool.h>

int size(void);
bool check(const char *term);
bool load(const char *location);
void unload(void);

#endif
