#ifndef CY_DICTIONARY_H
#define CY_DICTIONARY_H

#include <stdbool.h>

bool load(const char path[]);
bool check(const char str[]);
int size(void);
void unload(void);

#endif
