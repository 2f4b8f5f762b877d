#include <stdio.h>
#include <stdlib.h>

int get_size(void) {
    int n;
    fputs("Table size (1-12): ", stdout);
    if (scanf("%d", &n) != 1) exit(1);
    if (n > 0 && n < 13) return n;
    puts("Size must be from 1 to 12.");
    return get_size();
}

void multiples(int step, int left) {
    for (int v = step; left--; v += step) printf(" %3d", v);
    putchar('\n');
}

int main(void) {
    int n = get_size();
    printf("\n%3c |", 'x');
    multiples(1, n);
    for (int k = 0; k < 5 + 4 * n; k++) putchar(k == 4 ? '+' : '-');
    putchar('\n');
    for (int k = 0; k < n; k++) {
        printf("%3d |", k + 1);
        multiples(k + 1, n);
    }
}
