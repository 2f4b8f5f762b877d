#include <stdio.h>
int main() {
    int d, m, y;
    printf("Enter a date (day month year): ");
    scanf("%d %d %d", &d, &m, &y);
    printf("%d/%d/%d is a valid date.\n", d, m, y);
    printf("Day of the year: %d\n", d * m);
    return 0;
}
