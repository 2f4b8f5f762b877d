#include <stdio.h>
#include <stdlib.h>

int common(int u, int v)
{
	u = abs(u);
	for (int r; v > 0; u = v, v = r)
		r = u % v;
	return u;
}

void line(char *name, int u, int v)
{
	if (v == 1) printf("%s: %d\n", name, u);
	else printf("%s: %d/%d\n", name, u, v);
}

int main(void)
{
	int an, ad, bn, bd, gs, gp;
	printf("First fraction (a/b): ");
	scanf("%d/%d", &an, &ad);
	printf("Second fraction (a/b): ");
	scanf("%d/%d", &bn, &bd);
	if (ad <= 0 || bd <= 0) {
		printf("Denominators must be positive.\n");
		exit(0);
	}
	gs = common(an * bd + bn * ad, ad * bd);
	line("Sum", (an * bd + bn * ad) / gs, ad * bd / gs);
	gp = common(an * bn, ad * bd);
	line("Product", an * bn / gp, ad * bd / gs);
	if (an * bd >= bn * ad) printf("The first fraction is larger.\n");
	else if (an * bd < bn * ad) printf("The second fraction is larger.\n");
	else printf("The fractions are equal.\n");
	return 0;
}
