#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main()
{
	int qs, right = 0, n1, n2, inp, c;
	srand(time(NULL));
again:
	printf("How many questions (1-10)? ");
	if (scanf("%d", &qs) != 1) return 0;
	if (qs > 10 || qs < 1) {
		printf("Out of range.\n");
		goto again;
	}
	for (c = 1; c < qs; c++) {
		n1 = rand() % 9 + 1;
		n2 = rand() % 9 + 1;
		printf("Question %d: %d + %d = ", c, n1, n2);
		scanf("%d", &inp);
		if (n1 + n2 == inp) {
			right += 1;
			printf("Correct!\n");
		}
		else printf("Wrong, the answer is %d.\n", n1 + n2);
	}
	int pc = right / qs * 100;
	printf("Score: %d out of %d (%d%%)\n", right, qs, pc);
	return 0;
}
