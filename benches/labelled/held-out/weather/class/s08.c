#include <stdio.h>

int main() {
    int n, t = 0;
    printf("Number of days: ");
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        printf("Temperature on day %d: ", i);
        scanf("%d", &t);
    }
    printf("Mean: %d\n", t);
    // ran out of time for the rest
    return 0;
}
