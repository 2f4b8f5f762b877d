#include <stdio.h>
#include <string.h>
#include <ctype.h>

int main() {
    char abc[] = "abcdefghijklmnopqrstuvwxyz";
    char word[1000];
    int hits[26] = {0}, tot = 0, most = 0;
    printf("Enter text:\n");
    while (scanf("%999s", word) == 1) {
        for (int i = 0; word[i] != '\0'; i++) {
            char *p = strchr(abc, tolower(word[i]));
            if (p != NULL) {
                hits[p - abc]++;
                tot++;
            }
        }
    }
    if (tot == 0) {
        printf("No letters found.\n");
        return 0;
    }
    for (int i = 0; i < 26; i++) {
        if (hits[i] == 0) continue;
        float share = hits[i] * 100 / tot;
        printf("%c: %d (%.1f%%)\n", abc[i], hits[i], share);
        if (hits[most] < hits[i]) most = i;
    }
    printf("Total letters: %d\n", tot);
    printf("Most common: %c\n", abc[most]);
}
