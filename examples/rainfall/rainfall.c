/* Reads daily rainfall, prints a summary, and lists the wet days in wet.txt. */

#include <stdio.h>

#define WET 10.0

int main(int argc, char *argv[])
{
    FILE *readings = argc > 1 ? fopen(argv[1], "r") : stdin;
    double rain, total = 0;
    int days = 0, wet_days = 0;

    if (readings == NULL) {
        printf("Cannot open %s\n", argv[1]);
        return 1;
    }

    FILE *wet = fopen("wet.txt", "w");
    while (fscanf(readings, "%lf", &rain) == 1) {
        days++;
        total += rain;
        if (rain >= WET) {
            wet_days++;
            fprintf(wet, "day %d\n", days);
        }
    }

    if (days == 0) {
        printf("No readings\n");
    } else {
        printf("Days: %d\nAverage: %.2f mm\nWet days: %d\n", days, total / days, wet_days);
    }
    return 0;
}
