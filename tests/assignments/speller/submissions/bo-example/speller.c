#include <stdio.h>
#include "dictionary.h"
#include "course.h"

int main(int argc, char *argv[]) {
    if (argc == 1 || argc > 3) {
        printf("Usage: speller dictionary [text]\n");
        return 1;
    }
    if (load(argv[1]) == false) {
        printf("Cannot open the dictionary\n");
        return 1;
    }
    char *fn = argv[2];
    if (argc == 2) fn = read_line("Text: ");
    FILE *f = NULL;
    if (fn) f = fopen(fn, "r");
    if (!f) {
        printf("Cannot open the text\n");
        unload();
        return 1;
    }
    char w[LONGEST_WORD + 1];
    int n, m = 0;
    for (n = 0; read_word(f, w); n++) {
        if (check(w)) continue;
        printf("%s\n", w);
        m++;
    }
    printf("Dictionary: %d\n", size());
    printf("Words: %d\n", n);
    printf("Misspelt: %d\n", m);
    unload();
    fclose(f);
    return 0;
}
