#include <stdio.h>

struct report { int coldest, hottest, warmDays, streak; double average; };

struct report study(int log[], int size)
{
    struct report r = { log[0], log[0], 0, 1, 0.0 };
    int from = 0;
    for (int k = 0; k < size; k++) {
        r.average += log[k];
        if (r.coldest > log[k]) r.coldest = log[k];
        if (r.hottest < log[k]) r.hottest = log[k];
        if (k > 0 && log[k] <= log[k - 1]) from = k;
        if (k - from + 1 > r.streak) r.streak = k - from + 1;
    }
    r.average /= size;
    for (int k = 0; k < size; k++)
        if (log[k] > r.average) r.warmDays++;
    return r;
}

int main(void)
{
    int size, readings[31];
    printf("Good day, and welcome to my weather station!\n");
    printf("How many readings do you have? ");
    scanf("%d", &size);
    if (size < 1 || size > 31) {
        printf("Sorry, I can only handle between 1 and 31 readings.\n");
        return 0;
    }
    for (int k = 0; k < size; k++) {
        printf("Reading #%d please: ", k + 1);
        scanf("%d", &readings[k]);
    }
    struct report r = study(readings, size);
    printf("On average it was %.2f degrees.\n", r.average);
    printf("The spread was %d, coldest %d and hottest %d.\n", r.hottest - r.coldest, r.coldest, r.hottest);
    printf("It was warmer than average %d time(s).\n", r.warmDays);
    printf("The best warming streak lasted %d day(s).\n", r.streak);
    return 0;
}
