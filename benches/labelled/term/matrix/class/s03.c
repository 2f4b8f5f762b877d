#include <stdio.h>
int main()
{
    int r, c, v = 0, sum = 0;
    printf("Rows and columns (1-5): ");
    scanf("%d %d", &r, &c);
    printf("Enter the values:\n");
    for (int i = 0; i < r * c; i++) {
        scanf("%d", &v);
        sum = sum + v;
    }
    printf("Row sums: %d\n", sum);
    printf("Transpose:\n");
    return 0;
}
