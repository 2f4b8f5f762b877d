#include <stdbool.h>
bool load(const char* p);
bool check(const char* w);
int size(void);
void unload(void);
