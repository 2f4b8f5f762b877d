#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int end, allowed;

int up(int to) { printf("Ladder! Climb to square %d\n", to); return to; }
int down(int to) { printf("Snake! Slide to square %d\n", to); return to; }

void play(int pos, int used)
{
	int face;

	if (pos == end) {
		printf("Finished in %d turns.\n", used);
		return;
	}
	if (used == allowed) {
		printf("Out of turns, %d squares short.\n", end - pos);
		return;
	}
	face = 6 - rand() % 6;
	pos += face;
	if (pos >= end)
		pos = end;
	printf("Turn %d: rolled %d, now on square %d\n", used + 1, face, pos);
	switch (pos) {
	case 4: pos = up(11); break;
	case 9: pos = up(15); break;
	case 13: pos = down(6); break;
	case 18: pos = down(10); break;
	}
	play(pos, used + 1);
}

int main(void)
{
	srand(time(NULL));
	printf("Track length (20-60): ");
	scanf("%d", &end);
	printf("Turns allowed: ");
	scanf("%d", &allowed);
	if (end >= 20 && end <= 60 && allowed > 0)
		play(0, 0);
	else
		printf("Invalid settings.\n");
	return 0;
}
