#include <stdio.h>
#include <string.h>
int main()
{
	char N[5][40], C[40], W[40];
	int Q[5], used = 0;
	printf("Commands: add, take, list, quit\n");
	for (printf("> "); scanf("%s", C) == 1 && strcmp(C, "quit") != 0; printf("> "))
	{
		int v = 0, f = -1, i;
		int isAdd = !strcmp(C, "add"), isTake = !strcmp(C, "take");
		if (isAdd || isTake)
		{
			scanf("%s%d", W, &v);
			for (i = 0; i < used; i++)
				if (!strcmp(N[i], W)) f = i;
		}
		if (isAdd && f < 0 && used >= 5) printf("Stock is full.\n");
		else if (isTake && f < 0) printf("No such item.\n");
		else if (isTake && Q[f] < v) printf("Not enough in stock.\n");
		else if (isAdd || isTake)
		{
			if (f < 0) { f = used++; Q[f] = 0; strcpy(N[f], W); }
			if (isAdd) Q[f] += v; else Q[f] -= v;
			printf("%s: %d in stock\n", W, Q[f]);
		}
		else if (!strcmp(C, "list"))
		{
			for (i = 0; i < used; i++)
			{
				printf("%s %d\n", N[i], Q[i]);
				v += Q[i];
			}
			printf("Total units: %d\n", v);
		}
		else printf("Unknown command.\n");
	}
	printf("Goodbye.\n");
	return 0;
}
