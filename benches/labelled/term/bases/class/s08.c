#include <stdio.h>

int main(void)
{
    int decimal, onesFound = 0, place = 16;
    char text[17] = "";

    printf("Hi there, welcome to the converter!\n");
    printf("Please give me a value between 0 and 65535: ");
    if (scanf("%d", &decimal) != 1)
    {
        printf("Sorry, I only understand digits.\n");
        return 0;
    }
    if (decimal < 0 || decimal > 65535)
    {
        printf("Sorry, that value is too big or too small.\n");
        return 0;
    }
    int remaining = decimal;
    do
    {
        place--;
        text[place] = '0' + remaining % 2;
        if (text[place] == '1')
            onesFound++;
        remaining /= 2;
    } while (remaining != 0);

    printf("Written in binary it is %s\n", &text[place]);
    printf("Written in octal it is %o\n", decimal);
    printf("Written in hexadecimal it is %X\n", decimal);
    printf("It contains %d ones.\n", onesFound);
    return 0;
}
