#include <stdio.h>

int emit(int x, int radix)
{
	int d = x % radix, sum = d;

	if (x >= radix)
		sum += emit(x / radix, radix);
	putchar(d < 10 ? '0' + d : 'A' + d - 10);
	return sum;
}

int main(void)
{
	char *title[] = {"Binary", "Octal", "Hex"};
	int radix[] = {2, 8, 16}, sums[3], x, i;

	printf("Enter a number (0-65535): ");
	if (scanf("%d", &x) <= 0) {
		printf("That is not a number.\n");
		return 0;
	}
	if (x >= 65536 || x <= -1) {
		printf("Out of range.\n");
		return 0;
	}
	for (i = 0; i < 3; i++) {
		printf("%s: ", title[i]);
		sums[i] = emit(x, radix[i]);
		printf("\n");
	}
	printf("Bits set: %d\n", sums[0]);
	return 0;
}
