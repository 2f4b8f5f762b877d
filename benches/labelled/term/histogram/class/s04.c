#include <stdio.h>
int freq[101];

int bar(int from, int to) {
    int stars = 0;
    printf("%2d-%3d |", from, to);
    for (int m = from; m <= to; m++)
        for (int k = freq[m]; k > 0; k--, stars++)
            printf("*");
    printf(" (%d)\n", stars);
    return stars;
}

int main(void) {
    int edge[] = {0, 20, 40, 60, 80, 101};
    int n = 0, best = 0;
    puts("Enter marks (0-100), -1 to finish:");
    for (;;) {
        int m;
        if (scanf("%d", &m) < 1 || m == -1) break;
        if (0 <= m && m <= 100) {
            freq[m]++;
            n++;
        } else printf("Ignored: %d\n", m);
    }
    if (!n) {
        puts("No marks entered.");
        return 0;
    }
    for (int e = 1; e <= 5; e++) {
        int got = bar(edge[e - 1], edge[e] - 1);
        best = got > best ? got : best;
    }
    printf("Marks counted: %d\nLongest bar: %d\n", n, best);
    return 0;
}
