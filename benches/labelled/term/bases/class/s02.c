#include <stdio.h>

int main() {
    int input;
    printf("Enter a number (0-65535): ");
    int ok = scanf("%d", &input);
    if (ok != 1) {
        printf("That is not a number.\n");
        return 0;
    }
    if (!(0 <= input && input <= 65535)) {
        printf("Out of range.\n");
        return 0;
    }
    int bin = 0, tens = 1;
    int on = 0;
    for (int q = input; q != 0; q /= 2) {
        if (q % 2 == 1) {
            bin += tens;
            on++;
        }
        tens *= 10;
    }
    printf("Binary: %d\n", bin);
    printf("Octal: %o\n", input);
    printf("Hex: %X\n", input);
    printf("Bits set: %d\n", on);
}
