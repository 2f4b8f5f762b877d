#include <assert.h>
#include <stdio.h>

#include "course.h"
#include "dictionary.h"

static int proofread(const char path[])
{
  FILE *source = path == NULL ? NULL : fopen(path, "r");
  if (source == NULL) {
    puts("Cannot open the text");
    return 1;
  }
  char str[LONGEST_WORD + 1];
  int seen = 0, unknown = 0;
  for (; read_word(source, str); seen++)
    if (!check(str)) {
      puts(str);
      unknown++;
    }
  fclose(source);
  printf("Dictionary: %d\nWords: %d\nMisspelt: %d\n", size(), seen, unknown);
  return 0;
}

int main(int argc, char *argv[])
{
  /* my own tests */
  assert(size() == 0);
  assert(!check("cat"));

  int status = 1;
  if (argc != 2 && argc != 3)
    puts("Usage: speller dictionary [text]");
  else if (!load(argv[1]))
    puts("Cannot open the dictionary");
  else
    status = proofread(argc == 2 ? read_line("Text: ") : argv[2]);
  unload();
  assert(size() == 0);
  return status;
}
