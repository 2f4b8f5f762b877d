#include <stdio.h>

int list[20], n;

int find(int code)
{
	for (int i = 0; i < n; i++)
		if (list[i] == code)
			return i;
	return -1;
}

int main(void)
{
	int pick, a, b, at;

	while (printf("1 Book, 2 Cancel, 3 Show, 0 Quit\nChoice: "), scanf("%d", &pick) == 1 && pick) {
		if (pick < 0 || pick > 3) {
			printf("Unknown choice.\n");
			continue;
		}
		if (pick == 3) {
			for (a = 1; a <= 4; a++) {
				printf("Row %d:", a);
				for (b = 1; b <= 5; b++)
					printf(find(a * 10 + b) < 0 ? " ." : " X");
				printf("\n");
			}
			printf("Free seats: %d\n", 20 - n);
			continue;
		}
		printf("Row and seat: ");
		if (scanf("%d%d", &a, &b) < 2)
			break;
		if (!(a > 0 && a < 5 && b > 0 && b < 6)) {
			printf("No such seat.\n");
			continue;
		}
		at = find(a * 10 + b);
		if (pick == 1 && at < 0) {
			list[n++] = a * 10 + b;
			printf("Booked row %d seat %d.\n", a, b);
		} else if (pick == 2 && at >= 0) {
			list[at] = list[--n];
			printf("Cancelled row %d seat %d.\n", a, b);
		} else
			printf("That seat is %s.\n", pick == 1 ? "taken" : "not booked");
	}
	printf("Goodbye.\n");
	return 0;
}
