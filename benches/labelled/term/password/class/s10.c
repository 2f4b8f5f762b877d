#include <stdio.h>
#include <string.h>

int problems = 0;

int between(char *s, char from, char to)
{
	for (; *s; s++)
		if (*s >= from && *s <= to)
			return 1;
	return 0;
}

void moan(char *why)
{
	printf("- %s\n", why);
	problems++;
}

int main(void)
{
	char secret[200] = "";
	printf("Hello and welcome to the strength checker!\n");
	printf("Type the one you want to try: ");
	scanf("%199[^\n]", secret);
	if (strlen(secret) < 8) moan("too short, use 8 or more");
	if (!between(secret, 'A', 'Z')) moan("there is no capital in it");
	if (!between(secret, 'a', 'z')) moan("there is no small letter in it");
	if (!between(secret, '0', '9')) moan("put a number in somewhere");
	if (between(secret, ' ', ' ')) moan("blanks are not allowed");
	if (problems == 0)
		printf("Great, that one is fine to use.\n");
	else
		printf("Sorry, I found %d problem(s) with it.\n", problems);
	return 0;
}
