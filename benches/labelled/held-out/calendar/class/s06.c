#include <stdio.h>

int main(void) {
    int grid[6][7] = {{0}};
    int len, start;
    printf("Days in the month: ");
    scanf("%d", &len);
    if (!(28 <= len && len <= 31)) {
        puts("A month has 28 to 31 days.");
        return 0;
    }
    printf("First weekday (1=Mon, 7=Sun): ");
    scanf("%d", &start);
    if (!(1 <= start && start <= 7)) {
        puts("The weekday must be 1 to 7.");
        return 0;
    }
    int cells = start - 1 + len;
    for (int p = start - 1; p < cells; p++)
        grid[p / 7][p % 7] = p - start + 2;
    puts("");
    puts(" Mo Tu We Th Fr Sa Su");
    for (int r = 0; r * 7 < cells; r++) {
        for (int c = 0; c < 7 && r * 7 + c < cells; c++) {
            if (grid[r][c]) printf(" %2d", grid[r][c]);
            else printf("   ");
        }
        puts("");
    }
    return 0;
}
