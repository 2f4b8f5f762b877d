#include "course.h"
#include "dictionary.h"

static int fail(const char *why)
{
    puts(why);
    unload();
    return 1;
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3)
        return fail("Usage: speller dictionary [text]");
    if (!load(argv[1]))
        return fail("Cannot open the dictionary");
    char *name = argv[2] ? argv[2] : read_line("Text: ");
    FILE *in = name ? fopen(name, "r") : NULL;
    if (!in)
        return fail("Cannot open the text");

    int good = 0, bad = 0;
    for (char s[LONGEST_WORD + 1]; read_word(in, s);) {
        if (check(s)) {
            good++;
        } else {
            bad++;
            puts(s);
        }
    }
    fclose(in);
    printf("Dictionary: %d\nWords: %d\nMisspelt: %d\n", size(), good + bad, bad);
    unload();
}
