#include <stdio.h>
typedef struct { int d, m, y; } Date;

Date tomorrow(Date t)
{
	int last = 31;
	if (t.m == 4 || t.m == 6 || t.m == 9 || t.m == 11) last = 30;
	if (t.m == 2) last = 28 + (t.y % 4 == 0) - (t.y % 100 == 0) + (t.y % 400 == 0);
	if (++t.d > last) { t.d = 1; t.m++; }
	return t;
}

int main()
{
	Date want, t = {1, 1, 0};
	int steps = 0, found = 0;
	printf("Enter a date (day month year): ");
	scanf("%d %d %d", &want.d, &want.m, &want.y);
	for (t.y = want.y; t.y >= 1 && t.m <= 12; t = tomorrow(t))
	{
		steps++;
		if (t.d == want.d && t.m == want.m) found = steps;
	}
	printf("%02d/%02d/%d ", want.d, want.m, want.y);
	if (found)
	{
		puts("is a valid date.");
		printf("Day of the year: %d\n", found);
		printf("Days remaining: %d\n", steps - found);
	}
	else puts("is not a valid date.");
	return 0;
}
