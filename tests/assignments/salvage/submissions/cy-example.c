// Wrong: writes a picture only when the next one starts, so the last is lost.
#include <stdio.h>

void save(unsigned char *bytes, int length, int number)
{
    char name[32];
    sprintf(name, "%03d.jpg", number);
    FILE *f = fopen(name, "wb");
    fwrite(bytes, 1, length, f);
    fclose(f);
}

int main(int argc, char *argv[])
{
    unsigned char held[4096], next[32];
    int length = 0, number = -1;
    FILE *card;
    if (argc != 2) {
        printf("Usage: salvage CARD\n");
        return 1;
    }
    if ((card = fopen(argv[1], "rb")) == NULL) {
        printf("Cannot read the card\n");
        return 1;
    }
    while (fread(next, 1, 32, card) == 32) {
        if (next[0] == 0xFF && next[1] == 0xD8 && next[2] == 0xFF) {
            if (number >= 0)
                save(held, length, number);
            number++;
            length = 0;
        }
        for (int i = 0; i < 32; i++)
            held[length++] = next[i];
    }
    return 0;
}
