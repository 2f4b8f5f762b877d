#include <stdio.h>
#include <string.h>

char names[21][32];
int res[21][3];

int score(int t) { return res[t][0] * 3 + res[t][1]; }

int readAll(void)
{
	int t;
	for (t = 0; t < 20; t++)
	{
		if (scanf("%31s", names[t]) < 1 || !strcmp("END", names[t]))
			return t;
		for (int c = 0; c < 3; c++)
			scanf("%d", &res[t][c]);
	}
	return t;
}

int main(void)
{
	printf("Enter name, wins, draws and losses (END to finish):\n");
	int size = readAll();
	if (size < 1)
	{
		printf("No teams entered.\n");
		return 0;
	}
	int first = size - 1;
	for (int t = size - 2; t >= 0; t--)
		if (score(t) >= score(first))
			first = t;
	printf("%-13s%s %s\n", "Team", "Played", "Points");
	for (int t = 0; t < size; t++)
		printf("%-12s%7d%7d\n", names[t], res[t][0] + res[t][1] + res[t][2], score(t));
	printf("Leader: %s with %d points\n", names[first], score(first));
	return 0;
}
