#include <stdio.h>

void step(long *p) {
    if (*p % 2) *p = *p * 3 + 1;
    else *p /= 2;
}

int main() {
    long cur = 0;
    printf("Starting number: ");
    scanf("%ld", &cur);
    if (cur <= 0 || cur > 1000000) {
        printf("The number must be from 1 to 1000000.\n");
        return 0;
    }
    long max = cur;
    int steps = 0;
    int col = 0;
    printf("Sequence:\n");
    while (cur != 1) {
        printf("%ld", cur);
        if (++col == 10) {
            printf("\n");
            col = 0;
        } else printf(" ");
        step(&cur);
        steps++;
        if (max < cur) max = cur;
    }
    printf("1\n");
    printf("Length: %d\n", steps);
    printf("Peak: %ld\n", max);
}
