#include <stdio.h>
int main() {
	int list[200] = {0};
	int i, a, size = 0, best = 0;
	float sum = 0;
	for (;;) {
		printf("Enter a mark (-1 to finish): ");
		scanf("%d", &a);
		if (a == -1) break;
		if (a >= 0 && a <= 100) list[size] = a;
		else printf("Invalid mark, must be between 0 and 100.\n");
		size++;
	}
	if (size == 0) { printf("No marks entered.\n"); return 0; }
	for (i = 0; i < size; i++) sum += list[i];
	for (i = 1; i < size; i++)
		if (list[i] > best) best = list[i];
	sum /= size;
	printf("Number of marks: %d\n", size);
	printf("Mean mark: %.2f\n", sum);
	printf("Best mark: %d\n", best);
	printf("Grade: %s\n", sum >= 70 ? "A" : sum >= 60 ? "B" : sum >= 50 ? "C" : sum >= 40 ? "D" : "F");
	return 0;
}
