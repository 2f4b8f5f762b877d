// Right: reads the whole file, and works on its bytes.
#include <stdio.h>
#include <stdlib.h>

static int clamp(int v) { return v > 32767 ? 32767 : v < -32768 ? -32768 : v; }

int main(int argc, char **argv)
{
    static unsigned char all[1 << 16];
    FILE *f;
    if (argc != 4) { puts("Usage: louder IN OUT FACTOR"); return 1; }
    if (!(f = fopen(argv[1], "rb"))) { printf("Cannot read %s\n", argv[1]); return 1; }
    size_t n = fread(all, 1, sizeof all, f);
    fclose(f);
    for (size_t i = 44; i + 1 < n; i += 2) {
        int v = clamp((short)(all[i] | all[i + 1] << 8) * atoi(argv[3]));
        all[i] = v & 255;
        all[i + 1] = (v >> 8) & 255;
    }
    f = fopen(argv[2], "wb");
    fwrite(all, 1, n, f);
    return fclose(f);
}
