#include <stdio.h>
int main()
{
    char cmd[20], name[20];
    int n = 0;
    printf("Commands: add, take, list, quit\n");
    printf("> ");
    scanf("%s", cmd);
    if (cmd[0] == 'a')
    {
        scanf("%s %d", name, &n);
        printf("added\n");
    }
    // need a loop and arrays
    printf("Goodbye.\n");
    return 0;
}
