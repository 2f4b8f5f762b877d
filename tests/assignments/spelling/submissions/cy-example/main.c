// Wrong: a capital letter makes a word unknown. Its Makefile is right.
#include <stdio.h>
#include <string.h>
#include "list.h"

int main(int argc, char *argv[])
{
    static char text[4000];
    int seen = 0, missed = 0;
    if (argc == 1 || argc > 3) {
        printf("Usage: spelling [DICTIONARY] TEXT\n");
        return 1;
    }
    if (read_list(argc == 3 ? argv[1] : "dictionaries/large") < 0) {
        printf("Could not load the dictionary\n");
        return 1;
    }
    FILE *f = fopen(argv[argc - 1], "r");
    if (f == NULL) {
        printf("Could not open the text\n");
        return 1;
    }
    fread(text, 1, sizeof text - 1, f);
    for (char *w = strtok(text, " .,\n"); w != NULL; w = strtok(NULL, " .,\n")) {
        seen++;
        if (!in_list(w)) {
            missed++;
            printf("Unknown: %s\n", w);
        }
    }
    printf("Words: %d\nMisspelt: %d\n", seen, missed);
    return 0;
}
