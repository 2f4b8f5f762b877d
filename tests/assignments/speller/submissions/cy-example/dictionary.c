#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "course.h"
#include "dictionary.h"

/* Each bucket is an array that grows. */
typedef struct {
  char (*items)[LONGEST_WORD + 1];
  int used;
} Bucket;

enum { WIDTH = 17 };
static Bucket buckets[WIDTH];

static Bucket *bucketOf(const char str[])
{
  int code = 0;
  for (int k = 0; str[k]; k++)
    code = (code + toupper(str[k])) % WIDTH;
  return buckets + code;
}

bool load(const char path[])
{
  FILE *source = fopen(path, "r");
  char str[LONGEST_WORD + 1];
  if (source == NULL)
    return false;
  while (read_word(source, str)) {
    Bucket *b = bucketOf(str);
    b->items = realloc(b->items, (b->used + 1) * sizeof *b->items);
    strcpy(b->items[b->used++], str);
  }
  return fclose(source) == 0;
}

bool check(const char str[])
{
  Bucket *b = bucketOf(str);
  for (int k = 0; k < b->used; k++)
    if (strcasecmp(b->items[k], str) == 0)
      return true;
  return false;
}

int size(void)
{
  int total = 0;
  for (int k = 0; k < WIDTH; k++)
    total += buckets[k].used;
  return total;
}

void unload(void)
{
  for (int k = 0; k < WIDTH; k++)
    free(buckets[k].items);
  memset(buckets, 0, sizeof buckets);
}
