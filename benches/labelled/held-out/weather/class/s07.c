#include <stdio.h>

int longest_rise(const int deg[], int how_many)
{
	int record = 1, current = 1;
	for (int j = 1; j < how_many; j++) {
		if (deg[j] > deg[j - 1]) {
			current++;
		} else {
			if (current > record) record = current;
			current = 1;
		}
	}
	return record;
}

int main(void)
{
	int deg[31], how_many, min_t = 0, max_t = 0, hot_days = 0;
	double mean_t = 0;

	printf("Number of days: ");
	scanf("%d", &how_many);
	if (!(how_many > 0 && how_many <= 31)) {
		puts("The number of days must be 1 to 31.");
		return 0;
	}
	for (int j = 0; j < how_many; j++) {
		printf("Temperature on day %d: ", j + 1);
		scanf("%d", &deg[j]);
		if (j == 0 || deg[j] < min_t) min_t = deg[j];
		if (j == 0 || deg[j] > max_t) max_t = deg[j];
		mean_t += deg[j];
	}
	mean_t = mean_t / how_many;
	for (int j = 0; j < how_many; j++)
		hot_days += deg[j] > mean_t ? 1 : 0;
	printf("Mean: %.2f\n", mean_t);
	printf("Range: %d (from %d to %d)\n", max_t - min_t, min_t, max_t);
	printf("Days above the mean: %d\n", hot_days);
	printf("Longest rise: %d days\n", longest_rise(deg, how_many));
	return 0;
}
