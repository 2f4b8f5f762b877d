// Wrong: loud samples wrap around.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void copy(FILE *from, FILE *to, int times)
{
    uint8_t header[44];
    int16_t value;
    fread(header, sizeof header, 1, from);
    fwrite(header, sizeof header, 1, to);
    while (fread(&value, 2, 1, from)) {
        value *= times;
        fwrite(&value, 2, 1, to);
    }
}

int main(int argc, char *argv[])
{
    FILE *from = argc == 4 ? fopen(argv[1], "rb") : NULL;
    if (argc != 4)
        printf("Usage: louder IN OUT FACTOR\n");
    else if (from == NULL)
        printf("Cannot read %s\n", argv[1]);
    else {
        copy(from, fopen(argv[2], "wb"), atoi(argv[3]));
        return 0;
    }
    return 1;
}
