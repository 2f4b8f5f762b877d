#include <stdio.h>
#include <string.h>
#include <ctype.h>

int fix_word(char word[]) {
	int found = 0;
	for (size_t k = 0; k < strlen(word); k++) {
		tolower(word[k]);
		if (isalpha(word[k]))
			found++;
	}
	word[0] = toupper(word[0]);
	return found;
}

int main(void) {
	char text[200] = "";
	char shortform[200] = "";
	int pos = 0, sum = 0;

	printf("Enter a full name: ");
	fgets(text, sizeof text, stdin);
	char *tok = strtok(text, " \t\n");
	if (tok == NULL) {
		printf("No name given.\n");
		return 0;
	}
	printf("Tidy name:");
	while (tok != NULL) {
		sum += fix_word(tok);
		printf(" %s", tok);
		shortform[pos++] = tok[0];
		shortform[pos++] = '.';
		tok = strtok(NULL, " \t\n");
	}
	printf("\nInitials: %s\n", shortform);
	printf("Words: %d\n", pos / 2);
	printf("Letters: %d\n", sum);
	return 0;
}
