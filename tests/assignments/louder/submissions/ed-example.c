// Wrong: only copies the file.
#include <stdio.h>

int main(int argc, char *argv[])
{
    int c;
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
    while ((c = getc(in)) != EOF)
        putc(c, out);
    return 0;
}
