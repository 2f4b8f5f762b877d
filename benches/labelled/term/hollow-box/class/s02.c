#include <stdio.h>

/* true when the cell is on the frame */
int on_edge(int index, int size)
{
    return index == 0 || index == size - 1;
}

int main(void)
{
    int width, height;
    char fill;

    printf("Width: ");
    scanf("%d", &width);
    printf("Height: ");
    scanf("%d", &height);
    if (width > 40 || height > 40 || width <= 0 || height <= 0) {
        printf("Sizes must be from 1 to 40.\n");
        return 0;
    }
    printf("Character: ");
    scanf(" %c", &fill);
    putchar('\n');
    for (int r = 0; r != height; ++r) {
        for (int c = 0; c != width; ++c)
            putchar(on_edge(r, height) || on_edge(c, width) ? fill : ' ');
        putchar('\n');
    }
    int needed = 2 * width + 2 * height;
    printf("Characters used: %d\n", needed);
    return 0;
}
