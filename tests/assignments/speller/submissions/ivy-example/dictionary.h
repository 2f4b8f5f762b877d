/* Ivy Example: speller */
#pragma once
#include <stdbool.h>

bool load(const char *source);
bool check(const char *guess);
int size(void);
void unload(void);
