#include <stdio.h>
int main() {
    int n, number;
    printf("How many numbers (1-20)? ");
    scanf("%d", &n);
    printf("Enter the numbers: ");
    printf("Sorted:");
    for (int i = 0; i < n; i++) {
        scanf("%d", &number);
        printf(" %d", number);
    }
    printf("\nMedian: \n");
    printf("Duplicates: \n");
    return 0;
}
