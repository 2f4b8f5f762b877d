#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main()
{
	int you[2], cpu[2], total, k, y = 0, c = 0;
	do
	{
		printf("How many rounds (1-10)? ");
		if (scanf("%d", &total) != 1) return 1;
		if (total > 10 || total <= 0) puts("Please choose from 1 to 10.");
	} while (total > 10 || total <= 0);
	srand(time(NULL));
	for (k = 0; k < total; k++)
	{
		int gap = 0;
		for (int d = 0; d < 2; d++)
		{
			you[d] = 1 + rand() % 6;
			cpu[d] = 1 + rand() % 6;
			gap += you[d] - cpu[d];
		}
		printf("Round %d\nYou rolled %d + %d = %d\n", k + 1, you[0], you[1], you[0] + you[1]);
		printf("Computer rolled %d + %d = %d\n", cpu[0], cpu[1], cpu[0] + cpu[1]);
		y += gap > 0;
		c += gap < 0;
		if (!gap) puts("The round is a draw.");
		else printf("%s the round.\n", gap > 0 ? "You win" : "Computer wins");
	}
	printf("Final score: you %d, computer %d\n", y, c);
	if (y == c) puts("The duel is a draw.");
	else printf("%s the duel!\n", y > c ? "You win" : "Computer wins");
	return 0;
}
