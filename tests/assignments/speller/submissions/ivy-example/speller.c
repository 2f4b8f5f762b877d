#include <stdio.h>
#include "course.h"
#include "dictionary.h"

static FILE *open_text(const char *given) {
    if (!given) { given = read_line("Text: "); }
    if (!given) { return NULL; }
    return fopen(given, "r");
}

int main(int count, char *args[]) {
    if (count != 3 && count != 2) { printf("Usage: speller dictionary [text]\n"); return 1; }
    if (!load(args[1])) { printf("Cannot open the dictionary\n"); return 1; }
    FILE *handle = open_text(args[2]);
    if (!handle) {
        printf("Cannot open the text\n");
        unload();
        return 1;
    }
    char guess[LONGEST_WORD + 1];
    int guesses = 0, typos = 0;
    while (read_word(handle, guess)) {
        bool typo = !check(guess);
        if (typo) { printf("%s\n", guess); }
        typos += typo;
        guesses += 1;
    }
    printf("Dictionary: %d\nWords: %d\n", size(), guesses);
    printf("Misspelt: %d\n", typos);
    fclose(handle);
    unload();
    return 0;
}
