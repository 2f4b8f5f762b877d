/* Reads a matrix of up to 5 by 5: row and column sums, transpose, symmetry. */
#include <stdio.h>

#define MAX 5

int main(void)
{
    int m[MAX][MAX], rows, cols;

    printf("Rows and columns (1-5): ");
    if (scanf("%d %d", &rows, &cols) != 2 || rows < 1 || rows > MAX || cols < 1 || cols > MAX) {
        printf("Invalid size.\n");
        return 0;
    }
    printf("Enter the values:\n");
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            scanf("%d", &m[r][c]);

    printf("Row sums:");
    for (int r = 0; r < rows; r++) {
        int sum = 0;
        for (int c = 0; c < cols; c++)
            sum += m[r][c];
        printf(" %d", sum);
    }
    printf("\nColumn sums:");
    for (int c = 0; c < cols; c++) {
        int sum = 0;
        for (int r = 0; r < rows; r++)
            sum += m[r][c];
        printf(" %d", sum);
    }

    int symmetric = rows == cols;
    printf("\nTranspose:\n");
    for (int c = 0; c < cols; c++) {
        for (int r = 0; r < rows; r++) {
            printf("%5d", m[r][c]);
            if (symmetric && m[r][c] != m[c][r])
                symmetric = 0;
        }
        printf("\n");
    }
    printf("The matrix is %s.\n", symmetric ? "symmetric" : "not symmetric");
    return 0;
}
