#include <stdio.h>

static void show(int r, int c, int m[r][c]) {
    for (int i = 0; i < r; i++)
        for (int j = 0; j < c; j++) printf("%3d%s", m[i][j], j == c - 1 ? "\n" : "");
}
int main(void) {
    int r, c;
    if (scanf("%d %d", &r, &c) != 2) return 1;
    int m[r][c];
    for (int i = 0; i < r * c; i++) m[i / c][i % c] = i;
    show(r, c, m);
    return 0;
}
