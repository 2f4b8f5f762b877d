#include <stdio.h>

int main()
{
    int numDays, startDay;
    printf("Days in the month: ");
    scanf("%d", &numDays);
    if (numDays < 28 || numDays > 31)
    {
        printf("A month has 28 to 31 days.\n");
        return 0;
    }
    printf("First weekday (1=Mon, 7=Sun): ");
    scanf("%d", &startDay);
    if (startDay <= 0 || startDay >= 7)
    {
        printf("The weekday must be 1 to 7.\n");
        return 0;
    }
    printf("\n");
    printf(" Mo Tu We Th Fr Sa Su\n");
    int box = 1, date = 1;
    while (date <= numDays)
    {
        if (box < startDay)
            printf("   ");
        else
            printf("%3d", date++);
        if (box % 7 == 0 || date > numDays)
            printf("\n");
        box++;
    }
    return 0;
}
