#include <stdio.h>

int main(void)
{
	char vowels[] = "aeiouAEIOU";
	int letter = getchar(), total = 0;
	while (letter != EOF && letter != '\n')
	{
		for (int i = 0; i < 10; i++)
		{
			if (letter == vowels[i]) total++;
		}
		letter = getchar();
	}
	printf("Vowels: %d\n", total);
	return 0;
}
