// bases lab
#include <stdio.h>

int main()
{
    int number, temp;
    int bits[16];
    int size = 0;
    int setBits = 0;

    printf("Enter a number (0-65535): ");
    if (scanf("%d", &number) != 1) {
        printf("That is not a number.\n");
    } else if (number < 0 || number > 65535) {
        printf("Out of range.\n");
    } else {
        temp = number;
        while (temp > 0) {
            bits[size] = temp % 2;
            temp = temp / 2;
            size++;
        }
        printf("Binary: ");
        for (int i = size - 1; i >= 0; i--) {
            printf("%d", bits[i]);
            setBits = setBits + bits[i];
        }
        printf("\n");
        printf("Octal: %o\n", number);
        printf("Hex: %X\n", number);
        printf("Bits set: %d\n", setBits);
    }
    return 0;
}
