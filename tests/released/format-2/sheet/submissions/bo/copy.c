#include <stdlib.h>
#include <string.h>

char *copy(const char *s)
{
    char *t = malloc(strlen(s));
    return strcpy(t, s);
}
