#include <stdio.h>
#include "course.h"
#include "dictionary.h"

int main(int argc, char **argv) {
  char buf[LONGEST_WORD + 1], *fname;
  int num = 0, errs = 0, rc = 1;
  FILE *fp;

  if (argc < 2 || 3 < argc) printf("Usage: speller dictionary [text]\n");
  else if (!load(argv[1])) printf("Cannot open the dictionary\n");
  else {
    fname = argc == 3 ? argv[2] : read_line("Text: ");
    if (fname && (fp = fopen(fname, "r"))) {
      for (; read_word(fp, buf); ++num)
        if (!check(buf)) printf("%s\n", buf), ++errs;
      printf("Dictionary: %d\nWords: %d\nMisspelt: %d\n", size(), num, errs);
      fclose(fp);
      rc = 0;
    } else printf("Cannot open the text\n");
    unload();
  }
  return rc;
}
