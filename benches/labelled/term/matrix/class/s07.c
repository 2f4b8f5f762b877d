#include <stdio.h>

int main()
{
    int mat[5][5], R, C, i, j, flag = 0;
    int rs[5] = {0}, cs[5] = {0};
    printf("Rows and columns (1-5): ");
    scanf("%d%d", &R, &C);
    if (R > 5 || C > 5 || R < 1 || C < 1)
    {
        printf("Invalid size.\n");
        return 0;
    }
    printf("Enter the values:\n");
    for (i = 0; i < R; i++)
        for (j = 0; j < C; j++)
        {
            scanf("%d", &mat[i][j]);
            rs[i] = rs[i] + mat[i][j];
            cs[j] = cs[j] + mat[i][j];
        }
    printf("Row sums:");
    for (i = 0; i < R; i++) printf(" %d", rs[i]);
    printf("\nColumn sums:");
    for (i = 0; i < C; i++) printf(" %d", cs[i]);
    printf("\nTranspose:\n");
    for (i = 0; i < C; i++)
    {
        for (j = 0; j < R; j++) printf("%5d", mat[j][i]);
        printf("\n");
    }
    if (R == C)
        for (i = 0; i < R; i++)
        {
            flag = 1;
            for (j = 0; j < C; j++)
                if (mat[i][j] != mat[j][i]) { flag = 0; break; }
        }
    if (flag == 1) printf("The matrix is symmetric.\n");
    else printf("The matrix is not symmetric.\n");
    return 0;
}
