#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main()
{
	int bank[20], n, misses = 0, typed, i;
	srand(time(NULL));
	for (i = 0; i < 20; i++)
		bank[i] = 1 + rand() % 9;
	do {
		printf("How many questions (1-10)? ");
		if (scanf("%d", &n) < 1) return 1;
	} while ((n < 1 || n > 10) && printf("Out of range.\n"));
	for (i = 0; i < 2 * n; i += 2) {
		int sum = bank[i] + bank[i + 1];
		printf("Question %d: ", i / 2 + 1);
		printf("%d + %d = ", bank[i], bank[i + 1]);
		scanf("%d", &typed);
		if (typed == sum) {
			printf("Correct!\n");
			continue;
		}
		misses++;
		printf("Wrong, the answer is %d.\n", sum);
	}
	printf("Score: %d out of %d ", n - misses, n);
	printf("(%d%%)\n", (n - misses) * 100 / n);
	return 0;
}
