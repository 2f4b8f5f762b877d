#include <stdio.h>
#include <string.h>
int main()
{
    char list[20][32], word[32] = "END";
    int matches[20], totals[20];
    int num = 0, lead = 0;
    printf("Enter name, wins, draws and losses (END to finish):\n");
    scanf("%31s", word);
    while (strcmp(word, "END") != 0 && num < 20)
    {
        int W, D, L;
        scanf("%d %d %d", &W, &D, &L);
        strcpy(list[num], word);
        matches[num] = W + D + L;
        totals[num] = (W * 3) + (D * 1);
        if (totals[lead] < totals[num])
            lead = num;
        num = num + 1;
        if (scanf("%31s", word) != 1)
            break;
    }
    if (num > 0)
    {
        printf("Team         Played Points\n");
        for (int j = 0; j < num; j++)
            printf("%12s %6d %6d\n", list[j], matches[j], totals[j]);
        printf("Leader: %s with %d points\n", list[lead], totals[lead]);
    }
    else
        printf("No teams entered.\n");
    return 0;
}
