#include <stdio.h>

int main(void) {
    int n;
    for (;;) {
        printf("Table size (1-12): ");
        scanf("%d", &n);
        if (n < 0 || n > 12) {
            printf("Size must be from 1 to 12.\n");
        } else {
            break;
        }
    }
    // top row
    printf("\n  x |");
    for (int t = 1; t < n + 1; t++) {
        printf("%4i", t);
    }
    // line
    printf("\n----+");
    for (int t = n; t > 0; t--) {
        printf("----");
    }
    printf("\n");
    // the rest
    for (int down = 1; down < n + 1; down++) {
        printf("%3i |", down);
        for (int across = 1; across < n + 1; across++) {
            printf("%4i", down * across);
        }
        printf("\n");
    }
    return 0;
}
