#include <stdio.h>

int main(void)
{
	int value, how_many = 0;
	scanf("%d", &value);
	while (value != 0)
	{
		if (value <= -1)
		{
			how_many += 1;
		}
		scanf("%d", &value);
	}
	printf("Negative numbers: %d\n", how_many);
	return 0;
}
