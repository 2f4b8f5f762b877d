#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int roll(void)
{
	return 1 + (int)(6.0 * rand() / (RAND_MAX + 1.0));
}

int main(void)
{
	char *words[] = {" up", " ok", " down"};
	int key[3], lives = 5, open = 0;
	srand(time(NULL));
	key[0] = roll();
	key[1] = roll();
	key[2] = roll();
	printf("Crack the code: 3 digits from 1 to 6.\n");
	do {
		char line[30] = "Hint:";
		int valid = 1;
		printf("Try %d: ", 6 - lives);
		for (int p = 0; p < 3; p++) {
			int d;
			if (scanf("%d", &d) != 1)
				return 1;
			if (d <= 0 || d >= 7)
				valid = 0;
			strcat(line, words[1 + (d > key[p]) - (d < key[p])]);
		}
		if (!valid) {
			printf("Digits must be 1 to 6.\n");
		} else {
			lives--;
			open = strcmp(line, "Hint: ok ok ok") == 0;
			if (!open)
				puts(line);
		}
	} while (lives && !open);
	if (open)
		printf("Unlocked on try %d!\n", 5 - lives);
	else
		printf("Locked out. The code was %d %d %d.\n", key[0], key[1], key[2]);
	return 0;
}
