#include <stdio.h>

int main(void)
{
    int temps[31];
    int count, i;
    int highest = 0;
    int lowest = 1000;
    int total = 0, over = 0, chain = 1, maxChain = 1;

    printf("Number of days: ");
    scanf("%d", &count);
    if (count < 1 || count > 31)
    {
        printf("The number of days must be 1 to 31.\n");
        return 0;
    }
    for (i = 0; i < count; i++)
    {
        printf("Temperature on day %d: ", i + 1);
        scanf("%d", &temps[i]);
        total = total + temps[i];
    }
    double mean = 1.0 * total / count;
    for (i = 0; i < count; i++)
    {
        if (temps[i] > highest) highest = temps[i];
        if (temps[i] < lowest) lowest = temps[i];
        if (temps[i] > mean) over++;
    }
    for (i = 0; i < count - 1; i++)
    {
        if (temps[i + 1] > temps[i]) chain++;
        else chain = 1;
        if (chain > maxChain) maxChain = chain;
    }
    printf("Mean: %.2f\n", mean);
    printf("Range: %d (from %d to %d)\n", highest - lowest, lowest, highest);
    printf("Days above the mean: %d\n", over);
    printf("Longest rise: %d days\n", maxChain);
    return 0;
}
