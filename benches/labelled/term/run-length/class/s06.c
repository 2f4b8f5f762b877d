#include <stdio.h>
#include <string.h>

int main(int argc, char *argv[])
{
    char buffer[256] = "";
    int length, repeat = 0;

    if (argc != 2 || !(strcmp(argv[1], "encode") == 0 || strcmp(argv[1], "decode") == 0))
    {
        printf("Usage: rle encode|decode\n");
        return 1;
    }
    printf("Enter a line: ");
    fgets(buffer, 256, stdin);
    length = strcspn(buffer, "\n");
    if (strcmp(argv[1], "decode") == 0)
    {
        printf("Decoded: ");
        for (int pos = 0; pos < length; pos++)
        {
            if (buffer[pos] >= '0' && buffer[pos] <= '9')
            {
                repeat = buffer[pos] - '0';
                continue;
            }
            for (; repeat > 0; repeat--)
                printf("%c", buffer[pos]);
        }
    }
    else
    {
        printf("Encoded: ");
        for (int pos = 0; pos < length; pos += repeat)
        {
            repeat = 0;
            while (buffer[pos + repeat] == buffer[pos])
                repeat++;
            printf("%d%c", repeat, buffer[pos]);
        }
    }
    printf("\n");
    return 0;
}
