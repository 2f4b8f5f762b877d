#include <stdio.h>

void week(int monday, int last)
{
	int d;
	for (d = monday; d < monday + 7 && d <= last; d++)
	{
		if (d < 1) printf("%3s", "");
		else if (d < 10) printf("  %d", d);
		else printf(" %d", d);
	}
	putchar('\n');
}

int main()
{
	char *names[7] = {"Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"};
	int n = 0, w = 0, i;
	printf("Days in the month: ");
	scanf("%d", &n);
	if (n > 27 && n < 32)
	{
		printf("First weekday (1=Mon, 7=Sun): ");
		scanf("%d", &w);
		if (w > 0 && w < 8)
		{
			putchar('\n');
			for (i = 0; i < 7; i++) printf(" %s", names[i]);
			putchar('\n');
			for (i = 2 - w; i <= n; i += 7) week(i, n);
		}
		else printf("The weekday must be 1 to 7.\n");
	}
	else printf("A month has 28 to 31 days.\n");
	return 0;
}
