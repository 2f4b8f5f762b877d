#include <stdio.h>
int main() {
    int size, i;
    printf("Table size (1-12): ");
    scanf("%d", &size);
    for (i = 1; i <= size; i++)
        printf("%d x\n", i);
    return 0;
}
