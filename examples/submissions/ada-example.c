// Ada Example, written in Visual Studio
#define _CRT_SECURE_NO_WARNINGS
#include <conio.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main()
{
	int mine = 10, theirs = 10, won = 0;

	srand((unsigned)time(0));
	system("cls");
	puts("Game starting...");
	do
	{
		int me = 0, it;

		printf("Player:\n\tScore is %d\n\tPoints remaining: %d\n", won, mine);
		for (;;)
		{
			printf("\tEnter value: ");
			scanf_s("%d", &me);
			fflush(stdin);
			if (me < 1 || me > 3)
				puts("\tERROR: enter values between 1 and 3 included.");
			else if (me > mine)
				puts("\tERROR: you do not have enough points.");
			else
				break;
		}

		// Draw again until the computer can pay
		do
			it = 1 + (int)(3.0 * rand() / (RAND_MAX + 1.0));
		while (it > theirs);
		printf("Computer:\n\tPoints remaining: %d\n\tValue played: %d\n", theirs, it);

		if (me == it)
			puts("Draw! No one wins this round!\n");
		else
			printf("%s wins this round!\n\n", me > it ? "Player" : "Computer");
		won += me > it;
		mine -= me;
		theirs -= it;
	} while (mine && theirs);

	printf("Player's Final Score is %d + %d = %d\n", won, mine, won + mine);
	system("pause");
	return 0;
}
