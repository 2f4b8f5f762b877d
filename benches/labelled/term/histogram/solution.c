/* Marks from 0 to 100, ended by -1, drawn as five bars. 100 belongs to the top range. */
#include <stdio.h>

int main(void)
{
    int bin[5] = {0}, mark, total = 0, tallest = 0;

    printf("Enter marks (0-100), -1 to finish:\n");
    while (scanf("%d", &mark) == 1 && mark != -1) {
        if (mark < 0 || mark > 100) {
            printf("Ignored: %d\n", mark);
            continue;
        }
        bin[mark == 100 ? 4 : mark / 20]++;
        total++;
    }
    if (total == 0) {
        printf("No marks entered.\n");
        return 0;
    }
    for (int b = 0; b < 5; b++) {
        printf("%2d-%3d |", 20 * b, b == 4 ? 100 : 20 * b + 19);
        for (int i = 0; i < bin[b]; i++)
            putchar('*');
        printf(" (%d)\n", bin[b]);
        if (bin[b] > tallest)
            tallest = bin[b];
    }
    printf("Marks counted: %d\n", total);
    printf("Longest bar: %d\n", tallest);
    return 0;
}
