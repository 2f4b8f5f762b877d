#include <stdio.h>

int main(void)
{
    const int limits[] = {70, 60, 50, 40, 0};
    const char names[] = "ABCDF";
    int value, entries = 0, running = 0, record = 0, k = 0;

    do
    {
        printf("Enter a mark (-1 to finish): ");
        scanf("%d", &value);
        if (value > record)
            record = value;
        if (value > 100 || value < -1)
        {
            printf("Invalid mark, must be between 0 and 100.\n");
        }
        else if (value >= 0)
        {
            running += value;
            entries++;
        }
    } while (value != -1);

    if (entries == 0)
    {
        printf("No marks entered.\n");
        return 0;
    }
    while (running < limits[k] * entries)
        k++;
    printf("Number of marks: %d\n", entries);
    printf("Mean mark: %.2f\n", running / (double) entries);
    printf("Best mark: %d\n", record);
    printf("Grade: %c\n", names[k]);
    return 0;
}
