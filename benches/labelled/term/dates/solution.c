#include <stdio.h>

int is_leap(int year)
{
    return (year % 4 == 0 && year % 100 != 0) || year % 400 == 0;
}

int days_in(int month, int year)
{
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return month == 2 && is_leap(year) ? 29 : days[month - 1];
}

int main(void)
{
    int day, month, year;

    printf("Enter a date (day month year): ");
    if (scanf("%d %d %d", &day, &month, &year) != 3)
        return 1;
    if (year < 1 || month < 1 || month > 12 || day < 1 || day > days_in(month, year)) {
        printf("%02d/%02d/%d is not a valid date.\n", day, month, year);
        return 0;
    }

    int number = day;
    for (int m = 1; m < month; m++)
        number += days_in(m, year);

    printf("%02d/%02d/%d is a valid date.\n", day, month, year);
    printf("Day of the year: %d\n", number);
    printf("Days remaining: %d\n", 365 + is_leap(year) - number);
    return 0;
}
