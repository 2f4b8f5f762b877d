#include <stdio.h>
#include <stdbool.h>

int main(void)
{
    const int size[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int theDay, theMonth, theYear;
    printf("Enter a date (day month year): ");
    scanf("%d %d %d", &theDay, &theMonth, &theYear);

    bool leapYear = theYear % 400 == 0 || (theYear % 100 != 0 && theYear % 4 == 0);
    bool fine = theYear > 0 && theMonth > 0 && theMonth <= 12 && theDay > 0;
    if (fine) {
        int top = size[theMonth - 1];
        if (leapYear && theMonth == 2) top++;
        fine = theDay < top;
    }
    if (!fine) {
        printf("%02d/%02d/%d is not a valid date.\n", theDay, theMonth, theYear);
        return 0;
    }
    int result = theDay;
    for (int j = 1; j < theMonth; j++) result += size[j - 1];
    if (leapYear) result++;
    printf("%02d/%02d/%d is a valid date.\n", theDay, theMonth, theYear);
    printf("Day of the year: %d\n", result);
    printf("Days remaining: %d\n", (leapYear ? 366 : 365) - result);
    return 0;
}
