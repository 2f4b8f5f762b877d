#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include "course.h"
#include "dictionary.h"

struct rec { struct rec *link; char key[LONGEST_WORD + 1]; };
static struct rec *heads[32];

bool load(const char *fname) {
  char buf[LONGEST_WORD + 1];
  FILE *fp;
  if (!(fp = fopen(fname, "r"))) return false;
  while (read_word(fp, buf)) {
    struct rec *ptr = malloc(sizeof *ptr);
    snprintf(ptr->key, sizeof ptr->key, "%s", buf);
    ptr->link = heads[*buf & 31];
    heads[*buf & 31] = ptr;
  }
  return true;
}

bool check(const char *key) {
  struct rec *ptr;
  for (ptr = heads[*key & 31]; ptr; ptr = ptr->link)
    if (0 == strcasecmp(key, ptr->key)) break;
  return ptr != NULL;
}

int size(void) {
  struct rec *ptr;
  int i, num = 0;
  for (i = 0; i < 32; ++i)
    for (ptr = heads[i]; ptr; ptr = ptr->link) ++num;
  return num;
}

void unload(void) {
  struct rec *tmp;
  int i;
  for (i = 0; i < 32; ++i)
    while ((tmp = heads[i])) {
      heads[i] = tmp->link;
      free(tmp);
    }
}
