// Right, but its Makefile leaves lookup.c out.
#include <ctype.h>
#include <stdio.h>

int lookup(FILE *dictionary, const char *word);

int main(int argc, char *argv[])
{
    char line[500];
    int total = 0, wrong = 0;
    if (argc != 2 && argc != 3) {
        printf("Usage: spelling [DICTIONARY] TEXT\n");
        return 1;
    }
    FILE *dictionary = fopen(argc > 2 ? argv[1] : "dictionaries/large", "r");
    FILE *text = fopen(argc > 2 ? argv[2] : argv[1], "r");
    if (dictionary == NULL || text == NULL) {
        printf(dictionary == NULL ? "Could not load the dictionary\n" : "Could not open the text\n");
        return 1;
    }
    while (fgets(line, sizeof line, text)) {
        for (char *p = line; *p;) {
            char word[50] = "";
            int n = 0;
            while (isalpha(*p)) word[n++] = *p++;
            if (n == 0) { p++; continue; }
            total++;
            if (!lookup(dictionary, word)) { printf("Unknown: %s\n", word); wrong++; }
        }
    }
    printf("Words: %d\nMisspelt: %d\n", total, wrong);
}
