#ifndef DICTIONARY_H
#define DICTIONARY_H
#include <stdbool.h>
#include "course.h"

#define TABLE_SIZE 26

typedef struct wordNode
{
	char spelling[LONGEST_WORD + 1];
	struct wordNode *next;
} wordNode;

bool load(const char *fileName);
bool check(const char *word);
int size(void);
void unload(void);
#endif
