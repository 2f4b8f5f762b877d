#include <stdio.h>
#include <string.h>
#include <ctype.h>

void collect(char *to, const char *from, int at, int step, int n)
{
	for (; n > 0; n--, at += step)
		if (isalpha(from[at]) || isdigit(from[at]))
			*to++ = toupper(from[at]);
	*to = 0;
}

int main()
{
	char s[256], fwd[256], back[256];
	int hits = 0, all = 0;
	fputs("Enter text (blank line to stop): ", stdout);
	while (fgets(s, 256, stdin) && strtok(s, "\n"))
	{
		int n = strlen(s);
		collect(fwd, s, 0, 1, n);
		collect(back, s, n - 1, -1, n);
		printf("\"%s\" ", s);
		if (strcmp(fwd, back)) puts("is not a palindrome.");
		else { puts("is a palindrome."); ++hits; }
		++all;
		fputs("Enter text (blank line to stop): ", stdout);
	}
	printf("Palindromes found: %d of %d\n", hits, all);
	return 0;
}
