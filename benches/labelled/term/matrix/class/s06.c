#include <stdio.h>
#include <string.h>

void sums(const char *title, int *v, int lines, int each) {
    printf("%s sums:", title);
    while (lines--) {
        int s = 0;
        for (int k = 0; k < each; k++) s += *v++;
        printf(" %d", s);
    }
    putchar('\n');
}

int main(void) {
    int a[25] = {0}, t[25] = {0}, h = 0, w = 0;
    printf("Rows and columns (1-5): ");
    scanf("%d%d", &h, &w);
    if (!(h > 0 && w > 0 && h < 6 && w < 6)) {
        puts("Invalid size.");
        return 0;
    }
    puts("Enter the values:");
    for (int k = 0; k < h * w; k++) {
        scanf("%d", a + k);
        t[k % w * h + k / w] = a[k];
    }
    sums("Row", a, h, w);
    sums("Column", t, w, h);
    puts("Transpose:");
    for (int k = 0; k < h * w; k++) {
        printf("%5d", t[k]);
        if ((k + 1) % h == 0) putchar('\n');
    }
    printf("The matrix is %ssymmetric.\n", h == w && !memcmp(a, t, sizeof a) ? "" : "not ");
    return 0;
}
