#include <stdio.h>
#include <string.h>
#include <ctype.h>
int main(int argc, char *argv[])
{
	char a[256] = "";
	int x = 0, cnt;
	if (argc != 2) {
		printf("Usage: rle encode|decode\n");
		return 1;
	}
	printf("Enter a line: ");
	fgets(a, sizeof(a), stdin);
	a[strcspn(a, "\n")] = 0;
	if (!strcmp(argv[1], "encode")) {
		printf("Encoded: ");
		while (a[x]) {
			char letter = a[x];
			for (cnt = 0; a[x] == letter; x++) cnt++;
			printf("%d%c", cnt, letter);
		}
	} else {
		printf("Decoded: ");
		for (cnt = 0; a[x]; x++) {
			if (isdigit(a[x])) cnt = 10 * cnt + a[x] - '0';
			else {
				for (int y = 0; y <= cnt; y++) putchar(a[x]);
				cnt = 0;
			}
		}
	}
	printf("\n");
}
