#include <stdio.h>
int main()
{
	int grid[13][13], s = 0, a, b;
	for (a = 0; a < 13; a++)
		for (b = 0; b < 13; b++)
			grid[a][b] = a ? a * b : b;
	while (1)
	{
		printf("Table size (1-12): ");
		if (scanf("%d", &s) == EOF) return 1;
		if (s >= 1 && s <= 12) break;
		printf("Size must be from 1 to 12.\n");
	}
	puts("");
	for (a = 0; a <= s; a++)
	{
		if (a == 0) printf("  x |");
		else printf("%3d |", a);
		for (b = 1; b <= s; b++) printf("%*d", 4, grid[a][b]);
		puts("");
		if (a == 0)
			printf("----+%.*s\n", s * 4, "--------------------------------------------------");
	}
	return 0;
}
