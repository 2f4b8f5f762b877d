#include <stdio.h>
#include <string.h>

char item[5][25];
int have[5];
int items = 0;

void add()
{
    char s[25];
    int n, i = 0;
    scanf("%s %d", s, &n);
    while (i < items && strcmp(item[i], s) != 0) i++;
    if (i == 5) { printf("Stock is full.\n"); return; }
    if (i == items) strcpy(item[items++], s);
    have[i] = have[i] + n;
    printf("%s: %d in stock\n", s, have[i]);
}

void take()
{
    char s[25];
    int n;
    scanf("%s %d", s, &n);
    for (int i = 0; i < items; i++)
    {
        if (strcmp(item[i], s) != 0) continue;
        if (have[i] > n)
        {
            have[i] = have[i] - n;
            printf("%s: %d in stock\n", s, have[i]);
        }
        else printf("Not enough in stock.\n");
        return;
    }
    printf("No such item.\n");
}

void list()
{
    int t = 0;
    for (int i = 0; i < items; i++)
    {
        printf("%-10s %4d\n", item[i], have[i]);
        t = t + have[i];
    }
    printf("Total units: %d\n", t);
}

int main()
{
    char cmd[25];
    printf("Commands: add, take, list, quit\n");
    printf("> ");
    while (scanf("%s", cmd) == 1 && strcmp(cmd, "quit") != 0)
    {
        if (strcmp(cmd, "add") == 0) add();
        else if (strcmp(cmd, "take") == 0) take();
        else if (strcmp(cmd, "list") == 0) list();
        else printf("Unknown command.\n");
        printf("> ");
    }
    printf("Goodbye.\n");
    return 0;
}
