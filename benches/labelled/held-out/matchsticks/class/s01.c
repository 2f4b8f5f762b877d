#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void play(int left)
{
	int p, c;
	printf("Sticks left: %d\n", left);
	printf("Your move (1-3): ");
	if (scanf("%d", &p) != 1) exit(1);
	if (p <= 0 || p >= 4 || left - p < 0)
	{
		printf("You cannot take that many.\n");
		play(left);
	}
	else if (p == left)
		printf("You took the last stick. You win!\n");
	else
	{
		c = 3 - rand() % 3;
		if (c >= left - p)
			printf("Computer takes %d.\nComputer took the last stick. You lose!\n", left - p);
		else
		{
			printf("Computer takes %d.\n", c);
			play(left - p - c);
		}
	}
}

int main()
{
	int start = 0;
	printf("How many sticks (5-30)? ");
	scanf("%d", &start);
	srand(time(NULL));
	if (start >= 5 && start <= 30) play(start);
	else printf("The game needs 5 to 30 sticks.\n");
	return 0;
}
