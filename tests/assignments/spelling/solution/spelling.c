/* spelling [DICTIONARY] TEXT: lists the words of the text that are not in the dictionary, in any letter case. */
#include <ctype.h>
#include <stdio.h>

#include "words.h"

int main(int argc, char *argv[])
{
    if (argc != 2 && argc != 3) {
        printf("Usage: spelling [DICTIONARY] TEXT\n");
        return 1;
    }
    if (!load(argc == 3 ? argv[1] : "dictionaries/large")) {
        printf("Could not load the dictionary\n");
        return 1;
    }
    FILE *text = fopen(argv[argc - 1], "r");
    if (text == NULL) {
        printf("Could not open the text\n");
        return 1;
    }
    char word[LONGEST + 1];
    int length = 0, words = 0, unknown = 0, c;
    do {
        c = fgetc(text);
        if (isalpha(c)) {
            word[length++] = (char)c;
        } else if (length > 0) {
            word[length] = '\0';
            length = 0;
            words++;
            if (!is_known(word)) {
                printf("Unknown: %s\n", word);
                unknown++;
            }
        }
    } while (c != EOF);
    fclose(text);
    printf("Words: %d\nMisspelt: %d\n", words, unknown);
    return 0;
}
