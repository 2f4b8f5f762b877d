#include <stdio.h>

int main() {
    int x, y;
    printf("Days in the month: ");
    scanf("%d", &x);
    if (x < 28 && x > 31) {
        printf("A month has 28 to 31 days.\n");
        return 0;
    }
    printf("First weekday (1=Mon, 7=Sun): ");
    scanf("%d", &y);
    if (y < 1 || y > 7) {
        printf("The weekday must be 1 to 7.\n");
        return 0;
    }
    printf("\n Mo Tu We Th Fr Sa Su\n");
    while (--y > 0)
        printf("   ");
    int count = 0;
    do {
        count++;
        printf("%3d", count);
        if (count % 7 == 0 || count == x)
            printf("\n");
    } while (count < x);
    return 0;
}
