#include <stdio.h>

#define MAX_DAYS 31

int main(void)
{
    int temp[MAX_DAYS], n, i;

    printf("Number of days: ");
    if (scanf("%d", &n) != 1)
        return 1;
    if (n < 1 || n > MAX_DAYS) {
        printf("The number of days must be 1 to 31.\n");
        return 0;
    }
    for (i = 0; i < n; i++) {
        printf("Temperature on day %d: ", i + 1);
        if (scanf("%d", &temp[i]) != 1)
            return 1;
    }

    int sum = temp[0], low = temp[0], high = temp[0];
    int run = 1, longest = 1; /* days in a strictly rising run */
    for (i = 1; i < n; i++) {
        sum += temp[i];
        if (temp[i] < low)
            low = temp[i];
        if (temp[i] > high)
            high = temp[i];
        run = temp[i] > temp[i - 1] ? run + 1 : 1;
        if (run > longest)
            longest = run;
    }

    double mean = (double)sum / n;
    int above = 0;
    for (i = 0; i < n; i++)
        if (temp[i] > mean)
            above++;

    printf("Mean: %.2f\n", mean);
    printf("Range: %d (from %d to %d)\n", high - low, low, high);
    printf("Days above the mean: %d\n", above);
    printf("Longest rise: %d days\n", longest);
    return 0;
}
