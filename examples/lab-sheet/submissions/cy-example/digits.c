#include <stdio.h>

int main(void)
{
	long n;
	int result = 0;
	printf("Number: ");
	scanf("%ld", &n);
	do
	{
		result = result + n % 10;
		n = n / 10;
	} while (n != 0);
	printf("Sum of digits: %d\n", result);
	return 0;
}
