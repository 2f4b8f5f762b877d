#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include "dictionary.h"

wordNode *hashTable[TABLE_SIZE];
int wordsLoaded;

int hashWord(const char *word)
{
	return toupper(word[0]) - 'A';
}

void addWord(const char *word)
{
	wordNode *newNode = malloc(sizeof(wordNode));
	strcpy(newNode->spelling, word);
	newNode->next = hashTable[hashWord(word)];
	hashTable[hashWord(word)] = newNode;
	wordsLoaded = wordsLoaded + 1;
}

bool load(const char *fileName)
{
	FILE *wordFile = fopen(fileName, "r");
	if (wordFile == NULL) return false;
	char nextWord[LONGEST_WORD + 1];
	while (read_word(wordFile, nextWord) == true) addWord(nextWord);
	fclose(wordFile);
	return true;
}

bool check(const char *word)
{
	wordNode *current = hashTable[hashWord(word)];
	while (current != NULL)
	{
		if (strcasecmp(current->spelling, word) == 0) return true;
		current = current->next;
	}
	return false;
}

int size(void)
{
	return wordsLoaded;
}

void unload(void)
{
	for (int bucket = 0; bucket < TABLE_SIZE; bucket++)
	{
		free(hashTable[bucket]);
		hashTable[bucket] = NULL;
	}
	wordsLoaded = 0;
}
