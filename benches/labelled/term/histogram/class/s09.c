#include <stdio.h>

int main(void)
{
    int scores[1000], size = 0, entry, record = 0;
    printf("Hi there, this is my grade chart maker.\n");
    printf("Type scores from 0 to 100 and stop with -1\n");
    do {
        scanf("%d", &entry);
        if (entry >= 0 && entry <= 100)
            scores[size++] = entry;
        else if (entry != -1)
            printf("I am skipping %d because it is not a real score\n", entry);
    } while (entry != -1);

    if (size == 0) {
        printf("There is nothing to draw.\n");
        return 0;
    }
    for (int low = 0; low < 100; low += 20) {
        int high = low < 80 ? low + 19 : 100;
        int inside = 0;
        printf("%2d-%3d |", low, high);
        for (int s = 0; s < size; s++) {
            if (scores[s] >= low && scores[s] <= high) {
                printf("*");
                inside++;
            }
        }
        printf(" (%d)\n", inside);
        if (record < inside)
            record = inside;
    }
    printf("You gave me %d valid scores\n", size);
    printf("The biggest group has %d\n", record);
    return 0;
}
