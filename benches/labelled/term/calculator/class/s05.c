#include <stdio.h>
enum status { OK, ZERO, UNKNOWN, SYNTAX };

enum status work(int l, char o, int r, double *out)
{
	if (o == '+') *out = l + r;
	else if (o == '-') *out = l - r;
	else if (o == '*') *out = l * r;
	else if (o != '/' && o != '%') return UNKNOWN;
	else if (r == 0) return ZERO;
	else if (o == '%') *out = l % r;
	else *out = 1.0 * l / r;
	return OK;
}

int main()
{
	char text[128], o;
	int l, r, seen[4] = {0};
	double v;
	printf("Enter a calculation (q to quit): ");
	while (fgets(text, 128, stdin) && text[0] != 'q')
	{
		enum status st = SYNTAX;
		if (sscanf(text, "%d %c%d", &l, &o, &r) == 3) st = work(l, o, r, &v);
		seen[st]++;
		switch (st)
		{
		case OK: printf("Result: %.*f\n", o == '/' ? 2 : 0, v); break;
		case ZERO: puts("Error: division by zero."); break;
		case UNKNOWN: printf("Error: unknown operator %c.\n", o); break;
		case SYNTAX: puts("Error: expected number operator number.");
		}
		printf("Enter a calculation (q to quit): ");
	}
	printf("Calculations done: %d\n", seen[OK]);
	return 0;
}
