// Wrong: keeps only the first block of each picture.
#include <stdio.h>

int main(int argc, char *argv[])
{
    unsigned char data[32];
    char name[10];
    int pictures = 0;
    if (argc != 2) { printf("Usage: salvage CARD\n"); return 1; }
    FILE *in = fopen(argv[1], "rb");
    if (!in) { printf("Cannot read the card\n"); return 1; }
    while (fread(data, sizeof data, 1, in) > 0) {
        if (data[0] != 0xff || data[1] != 0xd8 || data[2] != 0xff) continue;
        sprintf(name, "%03d.jpg", pictures++);
        FILE *out = fopen(name, "wb");
        fwrite(data, sizeof data, 1, out);
        fclose(out);
    }
}
