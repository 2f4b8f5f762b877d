#include <stdio.h>

int main(void)
{
	int n, value, max = 0;
	scanf("%d", &n);
	for (int i = 0; i < n; i++)
	{
		scanf("%d", &value);
		if (i == 0 || value > max) max = value;
	}
	printf("%d\n", max);
	return 0;
}
