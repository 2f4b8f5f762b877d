#include <stdio.h>
int main()
{
    int counts[10] = {0};
    int grade, num = 0, max = 0;
    printf("Enter marks (0-100), -1 to finish:\n");
    while (1)
    {
        scanf("%d", &grade);
        if (grade == -1)
            break;
        if (grade < 0 || grade > 100)
            printf("Ignored: %d\n", grade);
        else
        {
            counts[grade / 20] += 1;
            num += 1;
        }
    }
    if (num == 0)
    {
        printf("No marks entered.\n");
        return 0;
    }
    for (int i = 0; i <= 4; i++)
    {
        if (i == 4)
            printf("80-100 |");
        else
            printf("%2d-%3d |", i * 20, i * 20 + 19);
        for (int j = 1; j <= counts[i]; j++)
            printf("*");
        printf(" (%d)\n", counts[i]);
        if (counts[i] > max)
            max = counts[i];
    }
    printf("Marks counted: %d\n", num);
    printf("Longest bar: %d\n", max);
    return 0;
}
