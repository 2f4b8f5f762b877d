#include <stdio.h>

int strip(int len, char edge, char middle)
{
    int drawn = 0;
    for (int p = 1; p <= len; p++)
    {
        char out = (p == 1 || p == len) ? edge : middle;
        putchar(out);
        drawn += out == edge;
    }
    putchar('\n');
    return drawn;
}

int main(void)
{
    int across, down, sum = 0;
    char brush;
    printf("Hi! This program draws a picture frame.\n");
    printf("How many columns across? ");
    scanf("%d", &across);
    printf("How many rows down? ");
    scanf("%d", &down);
    if (across < 1 || across > 40 || down < 1 || down > 40)
    {
        printf("Oops, keep both numbers between 1 and 40 please\n");
        return 0;
    }
    printf("Which symbol should I draw with? ");
    scanf(" %c", &brush);
    putchar('\n');
    for (int r = down; r > 0; r--)
        sum += strip(across, brush, r == down || r == 1 ? brush : ' ');
    printf("Your frame took %d symbols\n", sum);
    return 0;
}
