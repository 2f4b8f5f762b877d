#include <stdio.h>
#define LIMIT 40
char grid[LIMIT][LIMIT + 1];

int main()
{
	int cols, rows, x, y, ink;
	char symbol;
	printf("Width: ");
	scanf("%d", &cols);
	printf("Height: ");
	scanf("%d", &rows);
	if (cols <= 0 || rows <= 0 || cols > LIMIT || rows > LIMIT)
	{
		printf("Sizes must be from 1 to %d.\n", LIMIT);
		return 0;
	}
	printf("Character: ");
	scanf(" %c", &symbol);
	for (ink = 0; ink < rows * cols; ink++)
		grid[ink / cols][ink % cols] = symbol;
	for (y = 1; y < rows - 1; y++)
		for (x = 1; x < cols - 1; x++)
		{
			grid[y][x] = ' ';
			ink--;
		}
	for (y = 0; y < rows; y++)
		printf("\n%s", grid[y]);
	printf("\nCharacters used: %d\n", ink);
	return 0;
}
