#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void shake(int *one, int *two) {
	*one = rand() % 6 + 1;
	*two = rand() % 6 + 1;
}

int main(void) {
	int n_rounds, ok = 0, count = 1, user_pts = 0, comp_pts = 0;
	int u, uu, c, cc;
	srand(time(NULL));
	while (ok == 0) {
		printf("How many rounds (1-10)? ");
		scanf("%d", &n_rounds);
		if (n_rounds == 0 || n_rounds > 10)
			printf("Please choose from 1 to 10.\n");
		else
			ok = 1;
	}
	while (count <= n_rounds) {
		shake(&u, &uu);
		shake(&c, &cc);
		printf("Round %d\n", count++);
		printf("You rolled %d + %d = %d\nComputer rolled %d + %d = %d\n", u, uu, u + uu, c, cc, c + cc);
		if (u + uu > c + cc) {
			user_pts += 1;
			printf("You win the round.\n");
		} else if (u + uu == c + cc) {
			printf("The round is a draw.\n");
		} else {
			comp_pts += 1;
			printf("Computer wins the round.\n");
		}
	}
	printf("Final score: you %d, computer %d\n", user_pts, comp_pts);
	if (user_pts > comp_pts) printf("You win the duel!\n");
	else if (user_pts == comp_pts) printf("The duel is a draw.\n");
	else printf("Computer wins the duel!\n");
	return 0;
}
