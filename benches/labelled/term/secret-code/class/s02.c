#include <stdio.h>
#include <stdlib.h>
int main()
{
    int code = rand();
    int a, b, c;
    printf("Crack the code: 3 digits from 1 to 6.\n");
    printf("Try 1: ");
    scanf("%d %d %d", &a, &b, &c);
    if (a == code)
        printf("Unlocked\n");
    else
        printf("Locked out.\n");
    return 0;
}
