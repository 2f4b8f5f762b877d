#include <stdio.h>

int one_count;

void to_binary(unsigned value)
{
    if (value > 1)
        to_binary(value / 2);
    printf("%u", value % 2);
    one_count += value % 2;
}

int main(void)
{
    int user_value;

    printf("Enter a number (0-65535): ");
    if (scanf("%d", &user_value) != 1) {
        printf("That is not a number.\n");
        return 0;
    }
    if (user_value < 0 || user_value > 65535) {
        printf("Out of range.\n");
    }
    printf("Binary: ");
    to_binary(user_value);
    printf("\nOctal: %o", user_value);
    printf("\nHex: %X", user_value);
    printf("\nBits set: %d\n", one_count);
    return 0;
}
