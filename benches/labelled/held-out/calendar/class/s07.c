#include <stdio.h>

// calendar exercise
int main(void) {
	int month_len, first_day;
	int next = 1;

	printf("Days in the month: ");
	scanf("%d", &month_len);
	if (month_len <= 27 || month_len >= 32) {
		puts("A month has 28 to 31 days.");
		return 0;
	}
	printf("First weekday (1=Mon, 7=Sun): ");
	scanf("%d", &first_day);
	if (first_day <= 0 || first_day >= 8) {
		puts("The weekday must be 1 to 7.");
		return 0;
	}

	puts("\n Mo Tu We Th Fr Sa Su");
	for (int row = 0; row < 5 && next <= month_len; row++) {
		for (int col = 1; col <= 7; col++) {
			if (row == 0 && col < first_day) {
				printf("   ");
			} else if (next <= month_len) {
				printf("%3d", next);
				next++;
			}
		}
		printf("\n");
	}
	return 0;
}
