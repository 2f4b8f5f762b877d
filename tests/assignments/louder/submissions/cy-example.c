// Wrong: tests for the end before reading, so one sample too many is written.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char *argv[])
{
    char head[44];
    short s = 0;
    int big;
    FILE *a, *b;

    if (argc != 4) {
        printf("Usage: louder IN OUT FACTOR\n");
        return 1;
    }
    a = fopen(argv[1], "rb");
    if (!a) {
        printf("Cannot read %s\n", argv[1]);
        return 1;
    }
    b = fopen(argv[2], "wb");
    fread(head, 44, 1, a);
    fwrite(head, 44, 1, b);
    while (!feof(a)) {
        fread(&s, 2, 1, a);
        big = s * atoi(argv[3]);
        if (big > 32767) big = 32767;
        if (big < -32768) big = -32768;
        s = big;
        fwrite(&s, 2, 1, b);
    }
    fclose(a);
    fclose(b);
    return 0;
}
