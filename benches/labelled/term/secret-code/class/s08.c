#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void advise(int mine, int yours)
{
    if (mine > yours)
        printf(" higher");
    else if (mine < yours)
        printf(" lower");
    else
        printf(" correct");
}

int main()
{
    srand(time(NULL));
    int left = rand() % 6 + 1;
    int mid = rand() % 6 + 1;
    int right = rand() % 6 + 1;
    int l, m, r, used = 0;
    printf("Welcome, safe breaker!\n");
    printf("My safe has 3 dials numbered 1 to 6.\n");
    while (used != 5)
    {
        printf("Attempt number %d > ", used + 1);
        scanf("%d %d %d", &l, &m, &r);
        if (l < 1 || m < 1 || r < 1 || l > 6 || m > 6 || r > 6)
        {
            printf("The dials only go from 1 to 6, have another go.\n");
            continue;
        }
        used++;
        if (l == left && m == mid && r == right)
        {
            printf("Well done, attempt %d opened the safe.\n", used);
            return 0;
        }
        printf("My advice is");
        advise(left, l);
        advise(mid, m);
        advise(right, r);
        printf("\n");
    }
    printf("Bad luck! You needed %d %d %d.\n", left, mid, right);
    return 0;
}
