#ifndef _DICT_
#define _DICT_
#include <stdbool.h>
extern bool load(const char *fname);
extern bool check(const char *key);
extern int size(void);
extern void unload(void);
#endif
