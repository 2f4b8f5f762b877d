#include <stdio.h>
#include <math.h>
int main()
{
	const char *names[] = {"scalene", "isosceles", "", "equilateral"};
	double side[3], sum = 0, prod;
	int i, same = 0, neg = 0, flat = 0;
	printf("Enter three sides: ");
	for (i = 0; i < 3; i++) {
		scanf("%lf", &side[i]);
		sum += side[i];
	}
	prod = sum / 2;
	for (i = 0; i < 3; i++) {
		if (side[i] <= 0) neg = 1;
		if (side[i] >= side[(i + 1) % 3] + side[(i + 2) % 3]) flat = 1;
		if (side[i] == side[(i + 1) % 3]) same++;
		prod *= sum / 2 - side[i];
	}
	if (neg || flat) {
		puts(neg ? "Sides must be positive." : "Not a triangle.");
		return 0;
	}
	printf("Kind: %s\n", names[same]);
	printf("Perimeter: %.2f\n", sum);
	printf("Area: %.2f\n", sqrt(prod));
	return 0;
}
