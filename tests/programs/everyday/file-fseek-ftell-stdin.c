#include <stdio.h>

int main(void) {
    char word[20];
    fseek(stdin, 0, SEEK_END);
    printf("size %ld\n", ftell(stdin));
    fseek(stdin, 4, SEEK_SET);
    if (scanf("%19s", word) == 1) printf("%s, now at %ld\n", word, ftell(stdin));
    return 0;
}
