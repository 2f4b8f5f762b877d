#include <stdio.h>

double value(void)
{
	double d = 0;
	printf("Value: ");
	scanf("%lf", &d);
	return d;
}

int scale(const char *a, const char *b, double factor)
{
	double d = value();
	if (d < 0) {
		printf("Cannot be negative.\n");
		return 0;
	}
	printf("%.2f %s = %.2f %s\n", d, a, factor * d, b);
	return 1;
}

int temperature(void)
{
	double f = value();
	printf("%.1f F = %.1f C\n", f, 5.0 * (f - 32.0) / 9.0);
	return 1;
}

int main(void)
{
	int op, n = 0;
	puts("1) Miles to km");
	puts("2) Pounds to kg");
	puts("3) Fahrenheit to Celsius");
	puts("0) Quit");
	do {
		op = 0;
		printf("Choice: ");
		scanf("%d", &op);
		switch (op) {
		case 0: printf("Conversions done: %d\n", n); break;
		case 1: n += scale("mi", "km", 1.609344); break;
		case 2: n += scale("lb", "kg", 0.453592); break;
		case 3: n += temperature(); break;
		default: puts("Unknown option.");
		}
	} while (op);
	return 0;
}
