#include <stdio.h>
int main()
{
    int num = 0;
    printf("Enter a number (0-65535): ");
    scanf("%d", &num);
    printf("Binary: %d\n", num % 2);
    printf("Octal: %d\n", num % 8);
    printf("Hex: %d\n", num % 16);
    return 0;
}
