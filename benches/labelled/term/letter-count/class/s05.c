#include <stdio.h>
#include <string.h>
int main()
{
    char text[200] = "";
    printf("Enter text:\n");
    scanf("%199s", text);
    // TODO count each letter
    printf("Total letters: %d\n", (int)strlen(text));
    printf("Most common: %c\n", text[0]);
    return 0;
}
