/* Read 1 to 20 integers; print them sorted, their median, and each repeated value once. */
#include <stdio.h>

int main(void)
{
    int a[20], n, repeated = 0;

    printf("How many numbers (1-20)? ");
    if (scanf("%d", &n) != 1 || n < 1 || n > 20) {
        printf("Bad count.\n");
        return 0;
    }
    printf("Enter the numbers: ");
    for (int i = 0; i < n; i++)
        if (scanf("%d", &a[i]) != 1)
            return 1;

    for (int i = 1; i < n; i++) {
        int key = a[i], j = i;
        for (; j > 0 && a[j - 1] > key; j--)
            a[j] = a[j - 1];
        a[j] = key;
    }
    printf("Sorted:");
    for (int i = 0; i < n; i++)
        printf(" %d", a[i]);
    printf("\nMedian: %.1f\n", (a[(n - 1) / 2] + a[n / 2]) / 2.0);

    printf("Duplicates:");
    for (int i = 1; i < n; i++) {
        if (a[i] == a[i - 1] && (i == 1 || a[i] != a[i - 2])) {
            printf(" %d", a[i]);
            repeated++;
        }
    }
    printf(repeated ? "\n" : " none\n");
    return 0;
}
