#include <stdio.h>

/* Print one month, weeks starting on Monday, three columns a day. */
int main(void)
{
    int days, first, day, column;

    printf("Days in the month: ");
    if (scanf("%d", &days) != 1)
        return 1;
    if (days < 28 || days > 31) {
        printf("A month has 28 to 31 days.\n");
        return 0;
    }
    printf("First weekday (1=Mon, 7=Sun): ");
    if (scanf("%d", &first) != 1)
        return 1;
    if (first < 1 || first > 7) {
        printf("The weekday must be 1 to 7.\n");
        return 0;
    }

    printf("\n Mo Tu We Th Fr Sa Su\n");
    for (column = 0; column < first - 1; column++)
        printf("   ");
    for (day = 1; day <= days; day++) {
        printf("%3d", day);
        if (++column == 7) {
            printf("\n");
            column = 0;
        }
    }
    if (column != 0)
        printf("\n");
    return 0;
}
