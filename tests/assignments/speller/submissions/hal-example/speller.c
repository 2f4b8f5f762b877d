#include <stdio.h>
#include "course.h"
#include "dictionary.h"

struct tally {
    int terms, wrong;
};

static struct tally scan(FILE *stream)
{
    struct tally so_far = {0, 0};
    char term[LONGEST_WORD + 1];
    for (; read_word(stream, term); so_far.terms++)
        if (!check(term)) {
            so_far.wrong++;
            printf("%s\n", term);
        }
    return so_far;
}

int main(int argc, char *argv[])
{
    if (argc <= 1 || argc >= 4) {
        puts("Usage: speller dictionary [text]");
        return 1;
    }
    if (!load(argv[1])) {
        puts("Cannot open the dictionary");
        return 1;
    }
    const char *location = argc > 2 ? argv[2] : read_line("Text: ");
    FILE *stream = fopen(location ? location : "", "r");
    int failed = stream == NULL;
    if (failed) {
        puts("Cannot open the text");
    } else {
        struct tally result = scan(stream);
        printf("Dictionary: %d\nWords: %d\nMisspelt: %d\n", size(), result.terms, result.wrong);
        fclose(stream);
    }
    unload();
    return failed;
}
