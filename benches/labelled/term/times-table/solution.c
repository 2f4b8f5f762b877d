#include <stdio.h>

#define MAX_SIZE 12

int main(void)
{
    int size;

    printf("Table size (1-12): ");
    if (scanf("%d", &size) != 1)
        return 1;
    while (size < 1 || size > MAX_SIZE) {
        printf("Size must be from 1 to 12.\n");
        printf("Table size (1-12): ");
        if (scanf("%d", &size) != 1)
            return 1;
    }

    printf("\n  x |");
    for (int col = 1; col <= size; col++)
        printf("%4d", col);
    printf("\n----+");
    for (int col = 1; col <= size; col++)
        printf("----");
    printf("\n");

    for (int row = 1; row <= size; row++) {
        printf("%3d |", row);
        for (int col = 1; col <= size; col++)
            printf("%4d", row * col);
        printf("\n");
    }
    return 0;
}
