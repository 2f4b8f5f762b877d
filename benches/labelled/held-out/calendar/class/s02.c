#include <stdio.h>

int main(void)
{
    int length, offset, slot;

    printf("Hi there! Let's draw a calendar page.\n");
    printf("How long is your month? ");
    scanf("%d", &length);
    if (length < 28 || length > 31) {
        printf("Sorry, only lengths from 28 up to 31 make sense.\n");
        return 0;
    }
    printf("Which day does it begin on (Monday is 1, Sunday is 7)? ");
    scanf("%d", &offset);
    offset--;
    if (offset < 0 || offset > 6) {
        printf("Sorry, please pick something from 1 up to 7.\n");
        return 0;
    }
    printf("\n Mon Tue Wed Thu Fri Sat Sun");
    for (slot = 0; slot < offset + length; slot++) {
        if (slot % 7 == 0)
            printf("\n");
        if (slot < offset)
            printf("    ");
        else
            printf("%4d", slot - offset + 1);
    }
    printf("\n");
    return 0;
}
