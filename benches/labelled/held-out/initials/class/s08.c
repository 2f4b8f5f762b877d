#include <stdio.h>

int main()
{
    char name[50] = "";
    printf("Enter a full name: ");
    scanf("%49s", name);
    printf("Tidy name: %s\n", name);
    printf("Initials: %.1s\n", name);
    printf("Words: 0\n");
    return 0;
}
