#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main() {
	int cash = 20, st = 0, mx = 0, b;
	char ht;
	srand(time(NULL));
	while (cash >= 1) {
		printf("You have %d coins.\nStake (0 to quit): ", cash);
		if (scanf("%d", &b) != 1 || !b) break;
		if (b < 0 || cash - b < 0) { printf("Invalid stake.\n"); continue; }
		printf("Heads or tails (h/t): ");
		scanf(" %c", &ht);
		int ok;
		if (rand() % 2) { printf("The coin shows tails.\n"); ok = ht == 't'; }
		else { printf("The coin shows heads.\n"); ok = ht == 'h'; }
		if (ok) {
			printf("You win!\n");
			cash += b * 2;
			st++;
			if (st > mx) mx = st;
		} else {
			printf("You lose.\n");
			cash -= b;
			st = 0;
		}
	}
	if (cash < 1) printf("You are broke.\n");
	printf("Final coins: %d\n", cash);
	printf("Longest winning streak: %d\n", st);
	return 0;
}
