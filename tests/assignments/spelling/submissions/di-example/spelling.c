// Wrong: loses a word that the text ends with. It has no Makefile either.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

char dictionary[2000] = "\n";

int main(int argc, char *argv[])
{
    char word[50], key[52] = "\n";
    int n = 0, count = 0, errors = 0, c;
    if (argc != 2 && argc != 3) return puts("Usage: spelling [DICTIONARY] TEXT"), 1;
    FILE *f = fopen(argc == 3 ? argv[1] : "dictionaries/large", "r");
    if (!f) return puts("Could not load the dictionary"), 1;
    fread(dictionary + 1, 1, 1998, f);
    f = fopen(argv[argc - 1], "r");
    if (!f) return puts("Could not open the text"), 1;
    while ((c = getc(f)) != EOF) {
        if (isalpha(c)) {
            word[n++] = c;
            key[n] = tolower(c);
        } else if (n) {
            word[n] = 0;
            strcpy(key + n + 1, "\n");
            count++;
            if (!strstr(dictionary, key)) errors++, printf("Unknown: %s\n", word);
            n = 0;
        }
    }
    printf("Words: %d\nMisspelt: %d\n", count, errors);
    return 0;
}
