#include <stdio.h>

int main(void)
{
	int year, leap = 0;
	printf("Year: ");
	scanf("%d", &year);
	if (year % 4 == 0) leap = 1;
	if (year % 100 == 0) leap = 0;
	if (year % 400 == 0) leap = 1;
	printf("%d is a ", year);
	printf(leap ? "leap year\n" : "common year\n");
	return 0;
}
