#include <stdio.h>
#include <string.h>

typedef struct {
	char name[32];
	int w, d, l;
} Side;

int points(Side s) {
	return s.d + 3 * s.w;
}

int played(Side s) {
	return s.w + s.l;
}

int main(void) {
	Side sides[20], s;
	int filled = 0;
	printf("Enter name, wins, draws and losses (END to finish):\n");
	while (filled < 20 && scanf("%31s", s.name) > 0 && strcmp(s.name, "END")) {
		scanf("%d %d %d", &s.w, &s.d, &s.l);
		sides[filled++] = s;
	}
	if (filled == 0) {
		printf("No teams entered.\n");
		return 0;
	}
	Side winner = sides[0];
	printf("%-12s Played Points\n", "Team");
	for (int i = 0; i < filled; ++i) {
		printf("%-12s %6d %6d\n", sides[i].name, played(sides[i]), points(sides[i]));
		if (points(sides[i]) > points(winner)) winner = sides[i];
	}
	printf("Leader: %s with %d points\n", winner.name, points(winner));
	return 0;
}
