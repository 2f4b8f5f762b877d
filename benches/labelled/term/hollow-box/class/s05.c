#include <stdio.h>
int main(void)
{
    int boxW, boxH, y = 0, printed = 0;
    char mark;
    printf("Width: ");
    scanf("%d", &boxW);
    printf("Height: ");
    scanf("%d", &boxH);
    if (boxW < 1 || boxH < 1 || boxW > 40 || boxW > 40)
    {
        printf("Sizes must be from 1 to 40.\n");
    }
    else
    {
        printf("Character: ");
        scanf(" %c", &mark);
        printf("\n");
        while (y < boxH)
        {
            int x = 0;
            while (x < boxW)
            {
                int border = !x || !y || x + 1 == boxW || y + 1 == boxH;
                printf("%c", border ? mark : ' ');
                printed += border;
                x++;
            }
            printf("\n");
            y++;
        }
        printf("Characters used: %d\n", printed);
    }
    return 0;
}
