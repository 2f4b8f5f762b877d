#include <stdio.h>

void draw(int n, int s) {
    printf("\n Mo Tu We Th Fr Sa Su\n");
    for (int k = 1; k < s; k++) printf("   ");
    for (int k = 1; k <= n; k++) {
        printf("%3i", k);
        if ((s + k) % 7 == 1) printf("\n");
    }
    printf("\n");
}

int main(void) {
    int n, s;
    printf("Days in the month: ");
    scanf("%i", &n);
    if (n < 28 || n > 31) {
        printf("A month has 28 to 31 days.\n");
    } else {
        printf("First weekday (1=Mon, 7=Sun): ");
        scanf("%i", &s);
        if (s < 1 || s > 7) printf("The weekday must be 1 to 7.\n");
        else draw(n, s);
    }
    return 0;
}
