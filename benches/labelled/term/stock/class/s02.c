#include <stdio.h>
#include <string.h>

enum { ADD, TAKE, LIST, QUIT, OTHER };
struct item { char label[32]; int n; } shelf[5];
int size, units;

int command(void)
{
	const char *known[] = {"add", "take", "list", "quit"};
	char s[32];
	int c = 0;
	printf("> ");
	if (scanf("%31s", s) < 1) return QUIT;
	while (c < OTHER && strcmp(s, known[c])) c++;
	return c;
}

void change(int sign)
{
	struct item in;
	int at = -1;
	scanf("%31s %d", in.label, &in.n);
	for (int k = 0; k < size; k++)
		if (!strcmp(shelf[k].label, in.label)) at = k;
	if (at < 0) {
		if (sign < 0) { puts("No such item."); return; }
		if (size == 5) { puts("Stock is full."); return; }
		at = size++;
		strcpy(shelf[at].label, in.label);
	}
	if (sign < 0 && shelf[at].n < in.n) { puts("Not enough in stock."); return; }
	shelf[at].n += sign * in.n;
	units += sign * in.n;
	printf("%s: %d in stock\n", in.label, shelf[at].n);
}

int main(void)
{
	puts("Commands: add, take, list, quit");
	while (1) {
		switch (command()) {
		case ADD: change(1); break;
		case TAKE: change(-1); break;
		case LIST:
			for (int k = 0; k < size; k++)
				printf("%-10s %4d\n", shelf[k].label, shelf[k].n);
			printf("Total units: %d\n", units);
			break;
		case QUIT: puts("Goodbye."); return 0;
		default: puts("Unknown command.");
		}
	}
}
