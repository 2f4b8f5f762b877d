// week 7 matrices
#include <stdio.h>
int main() {
    int n, m;
    printf("Rows and columns (1-5): ");
    scanf("%d %d", &n, &m);
    if (n < 1 || n > 5 || m < 1 || m > 5) {
        printf("Invalid size.\n");
    } else {
        int arr[n][m];
        int rowTotal, colTotal = 0, isSym = 1;
        printf("Enter the values:\n");
        for (int a = 0; a < n; a++)
            for (int b = 0; b < m; b++)
                scanf("%d", &arr[a][b]);
        printf("Row sums:");
        for (int a = 0; a < n; a++) {
            rowTotal = 0;
            for (int b = 0; b < m; b++) rowTotal += arr[a][b];
            printf(" %d", rowTotal);
        }
        printf("\n");
        printf("Column sums:");
        for (int b = 0; b < m; b++) {
            for (int a = 0; a < n; a++) colTotal += arr[a][b];
            printf(" %d", colTotal);
        }
        printf("\n");
        printf("Transpose:\n");
        for (int b = 0; b < m; b++) {
            for (int a = 0; a < n; a++) {
                printf("%5d", arr[a][b]);
                if (n != m || arr[a][b] != arr[b][a]) isSym = 0;
            }
            printf("\n");
        }
        if (isSym) printf("The matrix is symmetric.\n");
        else printf("The matrix is not symmetric.\n");
    }
    return 0;
}
