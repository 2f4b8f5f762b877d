#include <stdio.h>

struct entry { char small, big; long n; };

int main(void)
{
	struct entry tab[26], top = {'?', '?', 0};
	char buf[128], *p;
	long sum = 0;
	int j;

	for (j = 0; j < 26; j++) {
		tab[j].small = 'a' + j;
		tab[j].big = 'A' + j;
		tab[j].n = 0;
	}
	printf("Enter text:\n");
	while (fgets(buf, sizeof buf, stdin))
		for (p = buf; *p; p++)
			for (j = 0; j < 26; j++)
				if (*p == tab[j].small || *p == tab[j].big) {
					tab[j].n++;
					sum++;
				}
	for (j = 0; j < 26; j++) {
		if (tab[j].n)
			printf("%c: %ld (%.1f%%)\n", tab[j].small, tab[j].n, tab[j].n * 100.0 / sum);
		if (tab[j].n > top.n)
			top = tab[j];
	}
	if (sum)
		printf("Total letters: %ld\nMost common: %c\n", sum, top.small);
	else
		printf("No letters found.\n");
	return 0;
}
