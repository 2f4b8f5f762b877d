#pragma once
#include <stdbool.h>

bool load(const char *filename);
bool check(const char *s);
int size(void);
void unload(void);
