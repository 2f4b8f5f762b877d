/* Show a whole number from 0 to 65535 in binary, octal and hexadecimal (capital letters),
   and say how many of its bits are 1. */
#include <stdio.h>

static void print_in_base(const char *name, int n, int base)
{
    char digits[17];
    int used = 0;

    do {
        digits[used++] = "0123456789ABCDEF"[n % base];
        n /= base;
    } while (n > 0);
    printf("%s: ", name);
    while (used > 0)
        putchar(digits[--used]);
    putchar('\n');
}

int main(void)
{
    int n, ones = 0;

    printf("Enter a number (0-65535): ");
    if (scanf("%d", &n) != 1) {
        printf("That is not a number.\n");
        return 0;
    }
    if (n < 0 || n > 65535) {
        printf("Out of range.\n");
        return 0;
    }
    print_in_base("Binary", n, 2);
    print_in_base("Octal", n, 8);
    print_in_base("Hex", n, 16);
    for (int rest = n; rest > 0; rest /= 2)
        ones += rest % 2;
    printf("Bits set: %d\n", ones);
    return 0;
}
