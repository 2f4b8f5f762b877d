#include <stdio.h>
#include <string.h>
#include <ctype.h>

int main(void)
{
    char name[200] = "", fixed[200] = "", caps[100];
    int f = 0, wordCount = 0, letterCount = 0;
    printf("Enter a full name: ");
    fgets(name, 200, stdin);
    int len = strlen(name);
    for (int i = 0; i < len; i++)
    {
        if (!isspace(name[i]))
        {
            if (i == 0 || isspace(name[i - 1]))
            {
                if (f > 0) fixed[f++] = ' ';
                caps[wordCount++] = fixed[f++] = toupper(name[i]);
            }
            else
                fixed[f++] = tolower(name[i]);
        }
    }
    for (int i = 0; i < f; i++)
        if (fixed[i] != ' ') letterCount++;
    if (f == 0)
    {
        printf("No name given.\n");
        return 0;
    }
    printf("Tidy name: %s\n", fixed);
    printf("Initials: ");
    for (int i = 0; i < wordCount; i++) printf("%c.", caps[i]);
    printf("\nWords: %d\n", wordCount);
    printf("Letters: %d\n", letterCount);
    return 0;
}
