#include <stdio.h>
int main(void) {
	int D, M, Y, bad = 0, leap = 0;
	int start[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
	printf("Enter a date (day month year): ");
	scanf("%d %d %d", &D, &M, &Y);
	if (Y % 4 == 0) leap = 1;
	if (Y % 100 == 0) leap = 0;
	if (Y % 400 == 0) leap = 1;

	if (Y < 1) bad = 1;
	if (M < 1 || M > 12) bad = 1;
	if (D < 1 || D > 31) bad = 1;
	if (D == 31 && (M == 4 || M == 6 || M == 9)) bad = 1;
	if (M == 2 && D > 28 + leap) bad = 1;

	printf("%02d/%02d/%d is ", D, M, Y);
	if (bad) {
		printf("not a valid date.\n");
		return 0;
	}
	printf("a valid date.\n");
	int doy = start[M - 1] + D;
	if (M > 2) doy += leap;
	printf("Day of the year: %d\nDays remaining: %d\n", doy, 365 + leap - doy);
	return 0;
}
