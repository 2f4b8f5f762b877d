/* salvage CARD: each picture starts at a block that begins ff d8 ff, and runs on to the next one. */
#include <stdio.h>

#define BLOCK 32

int main(int argc, char *argv[])
{
    if (argc != 2) {
        printf("Usage: salvage CARD\n");
        return 1;
    }
    FILE *card = fopen(argv[1], "rb");
    if (card == NULL) {
        printf("Cannot read the card\n");
        return 1;
    }
    unsigned char block[BLOCK];
    FILE *picture = NULL;
    int found = 0;
    while (fread(block, 1, BLOCK, card) == BLOCK) {
        if (block[0] == 0xff && block[1] == 0xd8 && block[2] == 0xff) {
            char name[16];
            if (picture != NULL) {
                fclose(picture);
            }
            sprintf(name, "%03d.jpg", found++);
            picture = fopen(name, "wb");
        }
        if (picture != NULL) {
            fwrite(block, 1, BLOCK, picture);
        }
    }
    if (picture != NULL) {
        fclose(picture);
    }
    fclose(card);
    return 0;
}
