#include <stdio.h>
int main()
{
    int arr[20];
    int n, i, j, temp, found = 0;
    float median;
    printf("How many numbers (1-20)? ");
    scanf("%d", &n);
    if (n < 1 || n > 20)
    {
        printf("Bad count.\n");
        return 0;
    }
    printf("Enter the numbers: ");
    for (i = 0; i < n; i++)
        scanf("%d", &arr[i]);
    for (i = 0; i < n - 1; i++)
        for (j = 0; j < n - i - 1; j++)
            if (arr[j] > arr[j + 1])
            {
                temp = arr[j];
                arr[j] = arr[j + 1];
                arr[j + 1] = temp;
            }
    printf("Sorted:");
    for (i = 0; i < n; i++)
        printf(" %d", arr[i]);
    if (n % 2 == 1)
        median = arr[n / 2];
    else
        median = (arr[n / 2 - 1] + arr[n / 2]) / 2.0;
    printf("\nMedian: %.1f\n", median);
    printf("Duplicates:");
    for (i = 1; i < n; i++)
        if (arr[i] == arr[i - 1])
        {
            printf(" %d", arr[i]);
            found = 1;
        }
    if (found == 0)
        printf(" none");
    printf("\n");
    return 0;
}
