#include <stdio.h>
#include <string.h>
int main()
{
	static char row[5][2000];
	const char *tag[] = {" 0- 19", "20- 39", "40- 59", "60- 79", "80-100"};
	size_t all = 0, most = 0;
	int x;
	printf("Enter marks (0-100), -1 to finish:\n");
	while (scanf("%d", &x) > 0)
	{
		if (x == -1)
			break;
		if (x > 100 || x < -1)
			printf("Ignored: %d\n", x);
		else
		{
			int r = (x >= 20) + (x >= 40) + (x >= 60) + (x >= 80);
			strcat(row[r], "*");
			if (strlen(row[r]) > most)
				most++;
			all++;
		}
	}
	if (all)
	{
		for (x = 0; x < 5; x++)
			printf("%s |%s (%zu)\n", tag[x], row[x], strlen(row[x]));
		printf("Marks counted: %zu\n", all);
		printf("Longest bar: %zu\n", most);
	}
	else
		printf("No marks entered.\n");
	return 0;
}
