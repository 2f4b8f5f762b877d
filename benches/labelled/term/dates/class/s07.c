#include <stdio.h>

int monthLength(int mo, int yr)
{
    switch (mo) {
    case 1: case 3: case 5: case 7: case 8: case 10: case 12: return 31;
    case 4: case 6: case 9: case 11: return 30;
    case 2: return yr % 4 != 0 || (yr % 100 == 0 && yr % 400 != 0) ? 28 : 29;
    }
    return 0;
}

int main(void)
{
    int da, mo, yr;
    printf("Welcome to the calendar checker!\n");
    printf("Please type the day, the month and the year > ");
    scanf("%d %d %d", &da, &mo, &yr);
    if (yr <= 0 || da <= 0 || da > monthLength(mo, yr)) {
        printf("Sorry, %02d/%02d/%d doesn't exist\n", da, mo, yr);
    } else {
        int gone = da, toGo = monthLength(mo, yr) - da;
        for (int k = mo - 1; k >= 1; k--) gone += monthLength(k, yr);
        for (int k = mo + 1; k <= 12; k++) toGo += monthLength(k, yr);
        printf("Good news, %02d/%02d/%d is on the calendar\n", da, mo, yr);
        printf("That makes it day number %d\n", gone);
        printf("There are still %d to go\n", toGo);
    }
    return 0;
}
