#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#define TAILS 1
#define HEADS 2
int main()
{
	int bank = 20, inRow = 0, most = 0, playing = 1;
	srand(time(NULL));
	do
	{
		int bet = 0;
		printf("You have %d coins.\n", bank);
		printf("Stake (0 to quit): ");
		scanf("%d", &bet);
		if (bet == 0)
			playing = 0;
		else if (bet >= 1 && bet <= bank)
		{
			char letter;
			printf("Heads or tails (h/t): ");
			scanf(" %c", &letter);
			int pick = letter == 'h' ? HEADS : TAILS;
			int toss = rand() % 2 + 1;
			if (toss == HEADS) printf("The coin shows heads.\n");
			else printf("The coin shows tails.\n");
			if (pick != toss)
			{
				bank -= bet;
				inRow = 0;
				printf("You lose.\n");
			}
			else
			{
				bank += bet;
				if (++inRow > most) most++;
				printf("You win!\n");
			}
			if (bank == 0)
			{
				printf("You are broke.\n");
				playing = 0;
			}
		}
		else
			printf("Invalid stake.\n");
	} while (playing);
	printf("Final coins: %d\n", bank);
	printf("Longest winning streak: %d\n", most);
}
