#include <stdio.h>

int main(void)
{
    int limit, first, second;
ask:
    printf("Table size (1-12): ");
    scanf("%d", &limit);
    if (limit < 1 || limit >= 13)
    {
        puts("Size must be from 1 to 12.");
        goto ask;
    }
    printf("\n  x |");
    for (second = 1; second <= limit; second++)
        printf("%4d", second);
    printf("\n----+");
    for (second = 1; second <= limit; second++)
        printf("----");
    puts("");
    first = 1;
    while (first < limit)
    {
        printf("%3d |", first);
        second = 1;
        while (second <= limit)
        {
            int answer = first * second;
            printf("%4d", answer);
            second++;
        }
        puts("");
        first++;
    }
    return 0;
}
