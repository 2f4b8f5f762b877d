// Right: finds where the pictures start, and then cuts them out. It leaves a log of its own behind.
#include <stdio.h>
#include <string.h>

static unsigned char card[1 << 16];

int main(int argc, char **argv)
{
    int starts[200], count = 0;
    if (argc != 2) { puts("Usage: salvage CARD"); return 1; }
    FILE *f = fopen(argv[1], "rb");
    if (!f) { puts("Cannot read the card"); return 1; }
    int size = fread(card, 32, sizeof card / 32, f) * 32;
    for (int at = 0; at < size; at += 32)
        if (memcmp(card + at, "\xff\xd8\xff", 3) == 0)
            starts[count++] = at;
    starts[count] = size;
    FILE *log = fopen("debug.log", "w");
    for (int i = 0; i < count; i++) {
        char name[20];
        snprintf(name, sizeof name, "%.3i.jpg", i);
        fprintf(log, "%s at %d\n", name, starts[i]);
        f = fopen(name, "wb");
        fwrite(card + starts[i], starts[i + 1] - starts[i], 1, f);
        fclose(f);
    }
    return 0;
}
