/* louder IN OUT FACTOR: copies a sound file, and multiplies each 16-bit sample after its 44-byte header. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADER 44

int main(int argc, char *argv[])
{
    if (argc != 4) {
        printf("Usage: louder IN OUT FACTOR\n");
        return 1;
    }
    FILE *in = fopen(argv[1], "rb");
    if (in == NULL) {
        printf("Cannot read %s\n", argv[1]);
        return 1;
    }
    FILE *out = fopen(argv[2], "wb");
    int factor = atoi(argv[3]);
    unsigned char header[HEADER];
    fwrite(header, 1, fread(header, 1, HEADER, in), out);

    int16_t sample;
    while (fread(&sample, sizeof sample, 1, in) == 1) {
        long scaled = (long)sample * factor;
        if (scaled > INT16_MAX) {
            scaled = INT16_MAX;
        } else if (scaled < INT16_MIN) {
            scaled = INT16_MIN;
        }
        sample = (int16_t)scaled;
        fwrite(&sample, sizeof sample, 1, out);
    }
    fclose(in);
    fclose(out);
    return 0;
}
