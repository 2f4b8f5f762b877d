#include <stdio.h>

int main(void)
{
	double dist, mid, rest = 0, part[3] = {0}, sum = 0;
	int time, cases, bad = 0, i;

	printf("Distance in km: ");
	scanf("%lf", &dist);
	if (dist <= 0) bad++;
	printf("Hour of pickup (0-23): ");
	scanf("%d", &time);
	if (time < 0 || time >= 24) bad++;
	printf("Number of bags: ");
	scanf("%d", &cases);
	if (cases < 0) bad++;
	if (bad) {
		printf("Invalid trip.\n");
		return 0;
	}
	mid = dist - 2;
	if (mid < 0) mid = 0;
	if (mid > 8) {
		mid = 8;
		rest = dist - 10;
	}
	part[0] = mid * 1.8 + rest * 1.2 + 3.5;
	switch (time) {
	case 22: case 23: case 0: case 1: case 2: case 3: case 4: case 5:
		part[1] = 0.25 * part[0];
	}
	for (i = 2; i <= cases; i++) part[2] += 0.75;
	for (i = 0; i < 3; i++) sum += part[i];
	printf("\n--- RECEIPT ---\nDistance fare:   %7.2f\nNight surcharge: %7.2f\n", part[0], part[1]);
	printf("Luggage:         %7.2f\nTotal:           %7.2f\n", part[2], sum);
	return 0;
}
