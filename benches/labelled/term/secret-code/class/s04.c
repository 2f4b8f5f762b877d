#include <stdio.h>
#include <time.h>
#include <stdlib.h>
int main()
{
	int secret[3], guess[3];
	int i, attempt = 0, match = 0, wrong;
	srand(time(NULL));
	for (i = 0; i <= 2; i++)
		secret[i] = rand() % 6;
	printf("Crack the code: 3 digits from 1 to 6.\n");
	while (attempt < 5 && match < 3)
	{
		printf("Try %d: ", attempt + 1);
		match = wrong = 0;
		for (i = 0; i <= 2; i++)
		{
			scanf("%d", &guess[i]);
			if (guess[i] > 6 || guess[i] < 1) wrong = 1;
			else if (guess[i] == secret[i]) match++;
		}
		if (wrong) printf("Digits must be 1 to 6.\n");
		else attempt++;
		if (!wrong && match < 3)
		{
			printf("Hint: ");
			for (i = 0; i <= 2; i++)
			{
				if (secret[i] > guess[i]) printf("up");
				else if (secret[i] < guess[i]) printf("down");
				else printf("ok");
				putchar(i == 2 ? '\n' : ' ');
			}
		}
	}
	if (match == 3) printf("Unlocked on try %d!\n", attempt);
	else printf("Locked out. The code was %d %d %d.\n", secret[0], secret[1], secret[2]);
	return 0;
}
