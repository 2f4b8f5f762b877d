#include <stdio.h>
int main()
{
    char name[50];
    int w = 0, d = 0, l = 0;
    printf("Enter name, wins, draws and losses (END to finish):\n");
    scanf("%s %d %d %d", name, &w, &d, &l);
    printf("Team Played Points\n");
    printf("%s %d %d\n", name, w, d);
    return 0;
}
