#include <stdio.h>
#define MAX 100

int main(void)
{
	const char *word[4] = {"", "Fizz", "Buzz", "FizzBuzz"};
	int tally[4] = {0};
	int limit, x, type;

	printf("Count up to: ");
	scanf("%d", &limit);
	if (limit <= 0 || limit > MAX)
	{
		printf("The limit must be between 1 and %d.\n", MAX);
		return 0;
	}
	for (x = 1; x < limit + 1; x++)
	{
		type = (x % 3 == 0) + 2 * (x % 5 == 0);
		tally[type]++;
		if (type == 0)
			printf("%d\n", x);
		else
			puts(word[type]);
	}
	for (x = 1; x < 4; x++)
		printf("%s total: %d\n", word[x], tally[x]);
	printf("Plain numbers: %d\n", tally[0]);
	return 0;
}
