// hailstone lab
#include <stdio.h>

int main()
{
    long num = 0;
    long biggest = 1;
    int count = 1;

    printf("Starting number: ");
    scanf("%ld", &num);
    if (num < 1 || num > 1000000) {
        printf("The number must be from 1 to 1000000.\n");
    } else {
        printf("Sequence:\n");
        printf("%ld", num);
        while (num > 1) {
            if (num % 2 != 0) {
                num = num * 3 + 1;
            } else {
                num = num / 2;
            }
            if (num > biggest) {
                biggest = num;
            }
            if (count % 10 == 0) {
                printf("\n%ld", num);
            } else {
                printf(" %ld", num);
            }
            count++;
        }
        printf("\nLength: %d\nPeak: %ld\n", count, biggest);
    }
    return 0;
}
