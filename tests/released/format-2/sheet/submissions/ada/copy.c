#include <string.h>

char *copy(const char *s)
{
    return strdup(s);
}
