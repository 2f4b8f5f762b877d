// Right, with its sources in a folder below the Makefile.
#include <stdio.h>
#include "tree.h"

int main(int argc, char **argv)
{
    struct tree *root = NULL;
    char word[64];
    int all = 0, bad = 0;
    if (argc < 2 || argc > 3) { puts("Usage: spelling [DICTIONARY] TEXT"); return 1; }
    FILE *f = fopen(argc == 2 ? "dictionaries/large" : argv[1], "r");
    if (!f) { puts("Could not load the dictionary"); return 1; }
    while (fscanf(f, "%63s", word) > 0) add(&root, word);
    if (!(f = fopen(argv[argc - 1], "r"))) { puts("Could not open the text"); return 1; }
    for (;;) {
        fscanf(f, "%*[^a-zA-Z]");
        if (fscanf(f, "%63[a-zA-Z]", word) != 1) break;
        all++;
        if (!*find(&root, word)) bad++, printf("Unknown: %s\n", word);
    }
    printf("Words: %d\n", all);
    printf("Misspelt: %d\n", bad);
    return 0;
}
