#include <stdio.h>
#include <string.h>

int main(void)
{
    char line[1000] = "";
    int found = 0;
    fgets(line, sizeof line, stdin);
    for (char *p = line; *p; p++)
        if (strchr("aeiouAEIOU", *p))
            found++;
    printf("Vowels: %d\n", found);
    return 0;
}
