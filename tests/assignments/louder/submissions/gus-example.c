// Wrong: checks its arguments, and crashes as soon as there is work to do.
#include <stdio.h>

int main(int argc, char *argv[])
{
    short *samples = NULL;
    if (argc != 4) {
        printf("Usage: louder IN OUT FACTOR\n");
        return 1;
    }
    if (fopen(argv[1], "rb") == NULL) {
        printf("Cannot read %s\n", argv[1]);
        return 1;
    }
    samples[0] = 0;
    return 0;
}
