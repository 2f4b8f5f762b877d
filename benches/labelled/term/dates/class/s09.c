#include <stdio.h>

int main()
{
    int day, month, year, feb = 28, max, total = 0;
    printf("Enter a date (day month year): ");
    scanf("%d %d %d", &day, &month, &year);

    if (year % 4 == 0)
        feb = 29;
    int months[12] = {31, feb, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    if (month >= 1 && month <= 12)
        max = months[month - 1];
    else
        max = 0;

    if (day < 1 || day > max || year < 1)
    {
        printf("%02d/%02d/%d is not a valid date.\n", day, month, year);
    }
    else
    {
        for (int i = 0; i < month - 1; i++)
            total = total + months[i];
        total = total + day;
        printf("%02d/%02d/%d is a valid date.\n", day, month, year);
        printf("Day of the year: %d\n", total);
        printf("Days remaining: %d\n", 337 + feb - total);
    }
    return 0;
}
