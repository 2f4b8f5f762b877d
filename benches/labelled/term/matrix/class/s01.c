#include <stdio.h>

struct grid { int n, m, cell[5][5], across[5], down[5]; } g;

int mirror(void)
{
	if (g.n != g.m) return 0;
	for (int i = 1; i < g.n; i++)
		for (int j = 0; j < i; j++)
			if (g.cell[i][j] != g.cell[j][i]) return 0;
	return 1;
}

void line(int v[], int n, const char *format)
{
	for (int i = 0; i < n; i++) printf(format, v[i]);
	printf("\n");
}

int main(void)
{
	printf("Rows and columns (1-5): ");
	scanf("%d %d", &g.n, &g.m);
	if (g.n >= 1 && g.n <= 5 && g.m >= 1 && g.m <= 5) {
		printf("Enter the values:\n");
		for (int i = 0; i < g.n; i++)
			for (int j = 0; j < g.m; j++) {
				int x;
				scanf("%d", &x);
				g.cell[j][i] = x; /* stored already flipped */
				g.across[i] += x;
				g.down[j] += x;
			}
		printf("Row sums:");
		line(g.across, g.n, " %d");
		printf("Column sums:");
		line(g.down, g.m, " %d");
		printf("Transpose:\n");
		for (int j = 0; j < g.m; j++) line(g.cell[j], g.n, "%5d");
		puts(mirror() ? "The matrix is symmetric." : "The matrix is not symmetric.");
	} else
		puts("Invalid size.");
	return 0;
}
