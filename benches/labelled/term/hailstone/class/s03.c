#include <stdio.h>
#define MAX 1000

int main(void)
{
	long t[MAX] = {0};
	int last = 0, top = 0, i;

	printf("Starting number: ");
	scanf("%ld", &t[0]);
	if (t[0] <= 0 || t[0] > 1000000) {
		printf("The number must be from 1 to 1000000.\n");
		return 0;
	}
	for (; t[last] > 1; last++)
		t[last + 1] = t[last] % 2 ? 3 * t[last] + 1 : t[last] / 2;
	printf("Sequence:\n");
	for (i = 0; i <= last; i++) {
		if (i == last || i % 10 == 9)
			printf("%ld\n", t[i]);
		else
			printf("%ld ", t[i]);
	}
	for (i = 1; i <= last; i++)
		if (t[i] > t[top])
			top = i;
	printf("Length: %d\n", last + 1);
	printf("Peak: %ld\n", t[top]);
	return 0;
}
