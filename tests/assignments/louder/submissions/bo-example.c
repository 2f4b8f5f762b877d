// Right: opens both files before it checks either, so a refusal leaves an empty file.
#include <stdio.h>
#include <stdlib.h>

int main(int count, char *words[])
{
    if (count < 4 || count > 4)
    {
        printf("Usage: louder IN OUT FACTOR\n");
        exit(1);
    }
    FILE *source = fopen(words[1], "r");
    FILE *target = fopen(words[2], "w");
    if (source == NULL)
    {
        printf("Cannot read %s\n", words[1]);
        exit(1);
    }
    for (int i = 0; i < 44; i++)
        fputc(fgetc(source), target);
    short block[8];
    int got;
    while ((got = fread(block, 2, 8, source)) > 0)
    {
        for (int i = 0; i < got; i++)
        {
            double louder = block[i] * atof(words[3]);
            if (louder >= 32767) block[i] = 32767;
            else if (louder <= -32768) block[i] = -32768;
            else block[i] = louder;
        }
        fwrite(block, 2, got, target);
    }
    fclose(source);
    fclose(target);
}
