#include <stdio.h>

int a[31], n;

double mean() {
    double s = 0;
    for (int i = 0; i < n; i++) s += a[i];
    return s / n;
}
void range() {
    int lo = a[0], hi = a[0];
    for (int i = 1; i < n; i++) {
        lo = a[i] < lo ? a[i] : lo;
        hi = a[i] > hi ? a[i] : hi;
    }
    printf("Range: %d (from %d to %d)\n", hi - lo, lo, hi);
}
void above() {
    int c = 0;
    for (int i = 0; i < n; i++) if (a[i] > mean()) c++;
    printf("Days above the mean: %d\n", c);
}
void rising() {
    int now = 1, rec = 1;
    for (int i = 1; i < n; i++) {
        if (a[i] >= a[i - 1]) now++;
        else now = 1;
        if (rec < now) rec = now;
    }
    printf("Longest rise: %d days\n", rec);
}
int main() {
    printf("Number of days: ");
    scanf("%d", &n);
    if (n < 1 || n > 31) {
        printf("The number of days must be 1 to 31.\n");
        return 0;
    }
    for (int i = 0; i < n; i++) {
        printf("Temperature on day %d: ", i + 1);
        scanf("%d", &a[i]);
    }
    printf("Mean: %.2f\n", mean());
    range();
    above();
    rising();
    return 0;
}
