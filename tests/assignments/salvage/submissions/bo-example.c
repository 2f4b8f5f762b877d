// Wrong: numbers the pictures from 1.
#include <stdio.h>

typedef unsigned char BYTE;

int main(int argc, char *argv[])
{
    BYTE b[32];
    char filename[12];
    int n = 0;
    if (argc != 2)
    {
        printf("Usage: salvage CARD\n");
        return 1;
    }
    FILE *raw = fopen(argv[1], "r");
    if (raw == NULL)
    {
        printf("Cannot read the card\n");
        return 1;
    }
    while (fread(b, 32, 1, raw))
    {
        if (b[0] == 255 && b[1] == 216 && b[2] == 255)
            n++;
        if (n == 0)
            continue;
        sprintf(filename, "%03i.jpg", n);
        FILE *img = fopen(filename, "a");
        fwrite(b, 32, 1, img);
        fclose(img);
    }
    return 0;
}
