#include <stdio.h>

int main()
{
	double l1, l2, l3, hp;
	printf("Enter three sides: ");
	scanf("%lf %lf %lf", &l1, &l2, &l3);
	hp = (l1 + l2 + l3) / 2.0;
	if (l1 <= 0 || l2 <= 0 || l3 <= 0)
		printf("Sides must be positive.\n");
	else if (l1 + l2 <= l3 || l2 + l3 <= l1 || l1 + l3 <= l2)
		printf("Not a triangle.\n");
	else {
		if (l1 == l2 && l1 == l3)
			printf("Kind: equilateral\n");
		if (l1 == l2 || l1 == l3 || l2 == l3)
			printf("Kind: isosceles\n");
		else
			printf("Kind: scalene\n");
		printf("Perimeter: %.2f\n", l1 + l2 + l3);
		printf("Area: %.2f\n", hp * (hp - l1) * (hp - l2) * (hp - l3));
	}
	return 0;
}
