#include <stdio.h>

void sort(int a[], int n) {
    for (int s = 0; s < n; s++) {
        int min = s;
        for (int k = s; k < n; k++)
            if (a[k] < a[min]) min = k;
        int keep = a[s];
        a[s] = a[min];
        a[min] = keep;
    }
}

double median(int a[], int n) {
    if (n % 2 != 0) return a[n / 2];
    return (a[n / 2] + a[n / 2 - 1]) / 2;
}

int main() {
    int nums[20], n, none = 1;
    printf("How many numbers (1-20)? ");
    scanf("%d", &n);
    if (n > 20 || n <= 0) {
        printf("Bad count.\n");
        return 0;
    }
    printf("Enter the numbers: ");
    for (int k = 0; k < n; k++) scanf("%d", &nums[k]);
    sort(nums, n);
    printf("Sorted:");
    for (int k = 0; k < n; k++) printf(" %d", nums[k]);
    printf("\nMedian: %.1f\nDuplicates:", median(nums, n));
    for (int k = 0; k + 1 < n; k++) {
        if (nums[k] != nums[k + 1]) continue;
        if (k > 0 && nums[k] == nums[k - 1]) continue;
        printf(" %d", nums[k]);
        none = 0;
    }
    if (none) printf(" none");
    printf("\n");
}
