#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void pack(char *p)
{
	if (*p == 0) return;
	char set[2] = {*p, 0};
	size_t len = strspn(p, set);
	printf("%zu%s", len, set);
	pack(p + len);
}

void unpack(char *p)
{
	long times = 0;
	if (*p >= '0' && *p <= '9') times = strtol(p, &p, 10);
	if (*p == 0) return;
	while (times-- > 0) printf("%c", *p);
	unpack(p + 1);
}

int main(int argc, char *argv[])
{
	char text[256] = {0};
	char *what = argc == 2 ? argv[1] : "";
	int packing = strcmp(what, "encode") == 0;
	if (packing || strcmp(what, "decode") == 0)
	{
		printf("Enter a line: ");
		scanf("%255[^\n]", text);
		if (packing) { printf("Encoded: "); pack(text); }
		else { printf("Decoded: "); unpack(text); }
		puts("");
		return EXIT_SUCCESS;
	}
	printf("Usage: rle encode|decode\n");
	return EXIT_FAILURE;
}
