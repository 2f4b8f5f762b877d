#include <stdio.h>
#include <stdlib.h>

#include "course.h"
#include "dictionary.h"

int main(int argc, char *argv[])
{
    if (!(argc == 2 || argc == 3))
    {
        printf("Usage: speller dictionary [text]\n");
        return EXIT_FAILURE;
    }
    if (!load(argv[1]))
    {
        printf("Cannot open the dictionary\n");
        return EXIT_FAILURE;
    }
    atexit(unload);

    const char *essay_name = argc == 2 ? read_line("Text: ") : argv[2];
    FILE *essay;
    if (essay_name == NULL || (essay = fopen(essay_name, "r")) == NULL)
    {
        printf("Cannot open the text\n");
        return EXIT_FAILURE;
    }

    char buffer[LONGEST_WORD + 1];
    int words_read = 0, words_known = 0;
    while (read_word(essay, buffer))
    {
        words_read++;
        if (check(buffer))
        {
            words_known++;
        }
        else
        {
            printf("%s\n", buffer);
        }
    }
    fclose(essay);
    printf("Dictionary: %i\nWords: %i\nMisspelt: %i\n", size(), words_read, words_read - words_known);
    return EXIT_SUCCESS;
}
