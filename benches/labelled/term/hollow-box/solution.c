#include <stdio.h>

int main(void)
{
    int width = 0, height = 0, used = 0;
    char pen = '*';

    printf("Width: ");
    scanf("%d", &width);
    printf("Height: ");
    scanf("%d", &height);
    if (width < 1 || width > 40 || height < 1 || height > 40) {
        printf("Sizes must be from 1 to 40.\n");
        return 0;
    }
    printf("Character: ");
    scanf(" %c", &pen);
    printf("\n");

    for (int row = 0; row < height; row++) {
        for (int col = 0; col < width; col++) {
            if (row == 0 || row == height - 1 || col == 0 || col == width - 1) {
                putchar(pen);
                used++;
            } else {
                putchar(' ');
            }
        }
        putchar('\n');
    }
    printf("Characters used: %d\n", used);
    return 0;
}
