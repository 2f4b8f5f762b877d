#include <stdio.h>

void printRow(int r, int len) {
	printf("%3d |", r);
	for (int k = 1; k <= len; ++k)
		printf("  %2d", r * k);
	printf("\n");
}

int main() {
	int len = 0, tries = 0;
	while (!(len >= 1 && len <= 12)) {
		if (tries++ > 0)
			printf("Size must be from 1 to 12.\n");
		printf("Table size (1-12): ");
		scanf("%d", &len);
	}
	printf("\n  x |");
	for (int k = 1; k <= len; ++k)
		printf("  %2d", k);
	printf("\n----+");
	for (int k = 0; k < len; ++k)
		printf("----");
	printf("\n");
	for (int r = 1; r <= len; ++r)
		printRow(r, len);
}
