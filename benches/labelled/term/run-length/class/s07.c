#include <stdio.h>

int main(int argc, char *argv[])
{
    char line[100] = "";
    int count = 0;
    printf("Enter a line: ");
    fgets(line, 100, stdin);
    for (int i = 0; line[i] != 0; i++) {
        if (line[i] == line[i + 1])
            count++;
    }
    printf("Encoded: %s", line);
    return 0;
}
