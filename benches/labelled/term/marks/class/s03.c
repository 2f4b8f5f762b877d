#include <stdio.h>
struct stats { int n; int high; double sum; };

void add(struct stats *s, int x)
{
	s->high = x > s->high ? x : s->high;
	s->sum += x;
	s->n += 1;
}

void report(struct stats s)
{
	printf("Number of marks: %i\n", s.n);
	printf("Mean mark: %.2lf\n", s.sum / s.n);
	printf("Best mark: %i\nGrade: ", s.high);
	switch ((int)(s.sum / s.n) / 10) {
	case 0: case 1: case 2: case 3: puts("F"); break;
	case 4: puts("D"); break;
	case 5: puts("C"); break;
	case 6: puts("B"); break;
	default: puts("A");
	}
}

int main()
{
	struct stats s = {0, 0, 0};
	int x;
	do {
		printf("Enter a mark (-1 to finish): ");
		if (scanf("%d", &x) < 1) x = -1;
		if (x < -1 || x > 100)
			printf("Invalid mark, must be between 0 and 100.\n");
		else if (x != -1)
			add(&s, x);
	} while (x != -1);
	if (s.n > 0) report(s);
	else printf("No marks entered.\n");
	return 0;
}
