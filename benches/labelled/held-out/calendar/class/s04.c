#include <stdio.h>

int main()
{
    int days, start, i;
    printf("Days in the month: ");
    scanf("%d", &days);
    printf("First weekday (1=Mon, 7=Sun): ");
    scanf("%d", &start);
    printf("\n Mo Tu We Th Fr Sa Su\n");
    for (i = 0; i < 7; i++)
        printf("%d ", i);
    return 0;
}
