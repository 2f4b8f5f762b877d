#include <stdio.h>

int main(void)
{
    int number, count = 0;

    while (scanf("%d", &number) == 1 && number != 0) {
        if (number < 0)
            count++;
    }
    printf("Negative numbers: %d\n", count);
    return 0;
}
