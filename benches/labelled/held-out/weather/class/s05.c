#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int cmp(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int total(int *t, int n) { return n == 0 ? 0 : t[0] + total(t + 1, n - 1); }

int rise(int *t, int n) {
    int best = 0;
    for (int s = 0; s < n; s++) {
        int e = s + 1;
        while (e < n && t[e - 1] < t[e]) e++;
        if (e - s > best) best = e - s;
    }
    return best;
}

int main(void) {
    int n = 0, t[31], sorted[31];
    printf("Number of days: ");
    scanf("%d", &n);
    if (n <= 0 || n >= 32) {
        puts("The number of days must be 1 to 31.");
        return 0;
    }
    for (int d = 0; d < n; d++) {
        printf("Temperature on day %d: ", d + 1);
        scanf("%d", t + d);
    }
    memcpy(sorted, t, n * sizeof(int));
    qsort(sorted, n, sizeof(int), cmp);
    int s = total(t, n), k = 0;
    while (k < n && sorted[k] * n <= s) k++;
    printf("Mean: %.2f\n", s / (double)n);
    printf("Range: %d (from %d to %d)\n", sorted[n - 1] - sorted[0], sorted[0], sorted[n - 1]);
    printf("Days above the mean: %d\n", n - k);
    printf("Longest rise: %d days\n", rise(t, n));
    return 0;
}
