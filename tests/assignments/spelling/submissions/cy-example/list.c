#include <stdio.h>
#include <string.h>
#include "list.h"

char list[100][30];
int size = 0;

int read_list(char *name)
{
    FILE *f = fopen(name, "r");
    if (f == NULL)
        return -1;
    while (fscanf(f, "%s", list[size]) != EOF)
        size++;
    return size;
}

int in_list(char *word)
{
    int found = 0;
    for (int i = 0; i < size; i++)
        if (strcmp(list[i], word) == 0)
            found = 1;
    return found;
}
