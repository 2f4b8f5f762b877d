#include <stdio.h>

int main(void) {
    int table[5][5] = {{0}}, byRow[5] = {0}, byCol[5] = {0};
    int height, width, matches = 0;
    printf("Hi! Welcome to Matrix Tools.\n");
    printf("Give the height and width, from 1 to 5: ");
    scanf("%d %d", &height, &width);
    if (height <= 0 || height >= 6 || width <= 0 || width >= 6) {
        printf("I cannot work with those dimensions.\n");
        return 0;
    }
    printf("Now type in your numbers please\n");
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            scanf("%d", &table[y][x]);
            byRow[y] += table[y][x];
            byCol[x] += table[y][x];
        }
    }
    printf("Totals going across =");
    for (int y = 0; y < height; y++) printf(" %d", byRow[y]);
    printf("\nTotals going down =");
    for (int x = 0; x < width; x++) printf(" %d", byCol[x]);
    printf("\nHere it is flipped over\n");
    for (int x = 0; x < width; x++) {
        for (int y = 0; y < height; y++) {
            printf("%5d", table[y][x]);
            matches += table[y][x] == table[x][y];
        }
        printf("\n");
    }
    if (height == width && matches == height * width)
        printf("Yes, it equals its own transpose.\n");
    else
        printf("No, it does not equal its own transpose.\n");
    return 0;
}
