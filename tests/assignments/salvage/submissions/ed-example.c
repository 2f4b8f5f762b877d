// Wrong: what comes before the first picture is saved as one more.
#include <stdio.h>

int main(int argc, char *argv[])
{
    unsigned char buffer[32];
    char name[16] = "start.jpg";
    int next = 0;
    if (argc != 2) { printf("Usage: salvage CARD\n"); return 1; }
    FILE *in = fopen(argv[1], "rb");
    if (!in) { printf("Cannot read the card\n"); return 1; }
    while (fread(buffer, 32, 1, in) == 1) {
        if ((buffer[0] << 16 | buffer[1] << 8 | buffer[2]) == 0xffd8ff)
            sprintf(name, "%03d.jpg", next++);
        FILE *out = fopen(name, "ab");
        fwrite(buffer, 32, 1, out);
        fclose(out);
    }
    return 0;
}
