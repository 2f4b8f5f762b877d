#include <stdio.h>
int main()
{
	int H, M, extra;
	char colon;
	printf("Start time (hh:mm): ");
	scanf("%d%c%d", &H, &colon, &M);
	if (colon != ':' || H > 23 || M > 59 || H < 0 || M < 0)
		printf("Invalid time.\n");
	else
	{
		printf("Minutes to add: ");
		scanf("%d", &extra);
		if (extra >= 0)
		{
			for (M += extra; M >= 60; M -= 60)
				H++;
			while (H >= 24)
				H -= 24;
			printf("24-hour time: %d%d:%d%d\n", H / 10, H % 10, M / 10, M % 10);
			printf("12-hour time: ");
			if (H == 0) printf("12:%.2d AM\n", M);
			else if (H < 12) printf("%d:%.2d AM\n", H, M);
			else if (H == 12) printf("12:%.2d PM\n", M);
			else printf("%d:%.2d PM\n", H - 12, M);
		}
		else
			printf("Minutes cannot be negative.\n");
	}
	return 0;
}
