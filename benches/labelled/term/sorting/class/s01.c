#include <stdio.h>
#define MAX 20
int main()
{
	int in[MAX], out[MAX], second[MAX], size, dups = 0;
	printf("How many numbers (1-20)? ");
	scanf("%d", &size);
	if (size > MAX || size < 1)
	{
		printf("Bad count.\n");
		return 0;
	}
	printf("Enter the numbers: ");
	for (int i = 0; i < size; i++)
		scanf("%d", &in[i]);
	for (int i = 0; i < size; i++)
	{
		int less = 0, same = 0;
		for (int j = 0; j < size; j++)
		{
			if (in[j] < in[i]) less++;
			if (in[j] == in[i] && j < i) same++;
		}
		out[less + same] = in[i];
		second[less + same] = (same == 1);
		if (same == 1) dups++;
	}
	printf("Sorted: %d", out[0]);
	for (int i = 1; i < size; i++)
		printf(" %d", out[i]);
	printf("\nMedian: %.1f\n", 0.5 * out[size / 2] + 0.5 * out[size - 1 - size / 2]);
	printf("Duplicates:");
	if (!dups) printf(" none");
	for (int i = 0; i < size; i++)
		if (second[i]) printf(" %d", out[i]);
	printf("\n");
	return 0;
}
