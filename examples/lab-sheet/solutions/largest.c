#include <stdio.h>

int main(void)
{
    int count, largest, number;

    scanf("%d", &count);
    scanf("%d", &largest);
    for (int i = 1; i < count; i++) {
        scanf("%d", &number);
        if (number > largest)
            largest = number;
    }
    printf("%d\n", largest);
    return 0;
}
