// Wrong: always writes to a name of its own.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char *argv[])
{
    if (argc != 4) return printf("Usage: louder IN OUT FACTOR\n"), 1;
    FILE *in = fopen(argv[1], "rb");
    if (!in) return printf("Cannot read %s\n", argv[1]), 1;
    FILE *out = fopen("result.dat", "wb");
    short word;
    for (int at = 0; fread(&word, sizeof word, 1, in) == 1; at++) {
        int wide = at < 22 ? word : word * atoi(argv[3]);
        word = wide > SHRT_MAX ? SHRT_MAX : wide < SHRT_MIN ? SHRT_MIN : wide;
        fwrite(&word, sizeof word, 1, out);
    }
    fclose(out);
    return 0;
}
