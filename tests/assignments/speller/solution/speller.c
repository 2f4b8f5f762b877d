/* Lists the words of a text that are not in a dictionary. */

#include <stdio.h>

#include "course.h"
#include "dictionary.h"

int main(int argc, char *argv[])
{
    if (argc != 2 && argc != 3) {
        printf("Usage: speller dictionary [text]\n");
        return 1;
    }
    if (!load(argv[1])) {
        printf("Cannot open the dictionary\n");
        return 1;
    }
    const char *path = argc == 3 ? argv[2] : read_line("Text: ");
    FILE *text = path == NULL ? NULL : fopen(path, "r");
    if (text == NULL) {
        printf("Cannot open the text\n");
        unload();
        return 1;
    }

    char word[LONGEST_WORD + 1];
    int words = 0, misspelt = 0;
    while (read_word(text, word)) {
        words++;
        if (!check(word)) {
            printf("%s\n", word);
            misspelt++;
        }
    }
    printf("Dictionary: %d\nWords: %d\nMisspelt: %d\n", size(), words, misspelt);
    fclose(text);
    unload();
    return 0;
}
