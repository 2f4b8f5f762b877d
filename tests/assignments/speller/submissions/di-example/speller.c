#include <stdio.h>
#include <stdlib.h>
#include "dictionary.h"

void giveUp(const char *message)
{
	printf("%s\n", message);
	unload();
	exit(1);
}

int main(int argc, char *argv[])
{
	char *textName = NULL;
	if (argc < 2 || argc >= 4) giveUp("Usage: speller dictionary [text]");
	if (load(argv[1]) == false) giveUp("Cannot open the dictionary");
	if (argc == 3) textName = argv[2];
	else textName = read_line("Text: ");
	if (textName == NULL) giveUp("Cannot open the text");
	FILE *textFile = fopen(textName, "r");
	if (textFile == NULL) giveUp("Cannot open the text");

	char nextWord[LONGEST_WORD + 1];
	int wordCount = 0;
	int errorCount = 0;
	while (read_word(textFile, nextWord) == true)
	{
		wordCount = wordCount + 1;
		if (check(nextWord) == false)
		{
			errorCount = errorCount + 1;
			printf("%s\n", nextWord);
		}
	}
	fclose(textFile);
	printf("Dictionary: %d\n", size());
	printf("Words: %d\n", wordCount);
	printf("Misspelt: %d\n", errorCount);
	unload();
	return 0;
}
