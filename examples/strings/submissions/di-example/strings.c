/* Di Example. I wanted to do it without string.h. */
#include <stdbool.h>
#include <stdlib.h>

int stringLength(const char *text)
{
	int size = 0;
	while (text[size] != 0)
	{
		size = size + 1;
	}
	return size;
}

int count_vowels(const char *text)
{
	char vowels[] = "aAeEiIoOuU";
	int found = 0;
	for (int v = 0; v < 10; v++)
	{
		for (int pos = 0; pos < stringLength(text); pos++)
		{
			if (text[pos] == vowels[v]) found = found + 1;
		}
	}
	return found;
}

void reverse(char *text)
{
	int last = stringLength(text) - 1;
	for (int pos = 0; pos < last - pos; pos++)
	{
		char saved = text[last - pos];
		text[last - pos] = text[pos];
		text[pos] = saved;
	}
}

bool is_palindrome(const char *text)
{
	int size = stringLength(text);
	int matches = 0;
	for (int pos = 0; pos < size; pos++)
	{
		if (text[pos] == text[size - pos - 1]) matches = matches + 1;
	}
	return matches == size;
}

int index_of(const char *text, char wanted)
{
	int answer = -1;
	for (int pos = 0; pos < stringLength(text) && answer == -1; pos++)
	{
		if (text[pos] == wanted) answer = pos;
	}
	return answer;
}

void join(char *out, const char *left, const char *right)
{
	int middle = stringLength(left);
	for (int pos = 0; pos <= middle + stringLength(right); pos++)
	{
		out[pos] = pos < middle ? left[pos] : right[pos - middle];
	}
}

char *repeat(const char *text, int times)
{
	int size = stringLength(text);
	char *longText = (char *)malloc(sizeof(char) * (size * times + 1));
	int used = 0;
	for (int round = 1; round <= times; round++)
	{
		for (int pos = 0; pos < size; pos++) longText[used++] = text[pos];
	}
	longText[used] = 0;
	return longText;
}
