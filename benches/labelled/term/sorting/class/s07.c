#include <stdio.h>
#include <stdlib.h>

int compare(const void *p, const void *q) {
    int x = *(const int *)p, y = *(const int *)q;
    return (x > y) - (x < y);
}

int main(void) {
    int len = 0;
    printf("How many numbers (1-20)? ");
    scanf("%d", &len);
    if (len <= 0 || len > 20) {
        puts("Bad count.");
        return 0;
    }
    int *v = malloc(len * sizeof *v), *end = v + len;
    printf("Enter the numbers: ");
    for (int *p = v; p < end; p++) scanf("%d", p);
    qsort(v, len, sizeof *v, compare);
    printf("Sorted:");
    for (int *p = v; p < end; p++) printf(" %d", *p);
    double mid = v[len / 2];
    if (len % 2 == 0) mid = (mid + v[len / 2 - 1]) / 2;
    printf("\nMedian: %.1f\nDuplicates:", mid);
    int any = 0;
    for (int *p = v, *q = v; p < end; p = q) {
        while (q < end && *q == *p) q++;
        if (q - p > 1) {
            printf(" %d", *p);
            any = 1;
        }
    }
    puts(any ? "" : " none");
    free(v);
    return 0;
}
