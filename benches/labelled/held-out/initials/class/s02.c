#include <ctype.h>
#include <stdio.h>

int clean(char *from, char *to)
{
    int count = 0;
    while (*from) {
        if (isspace(*from)) { from++; continue; }
        if (count++) *to++ = ' ';
        *to++ = toupper(*from++);
        while (*from && !isspace(*from))
            *to++ = tolower(*from++);
    }
    *to = 0;
    return count;
}

int main(void)
{
    char raw[200] = {0}, neat[200];
    int parts, total = 0;
    printf("Hello! I am the name polisher.\n");
    printf("What are you called? ");
    fgets(raw, sizeof(raw), stdin);
    parts = clean(raw, neat);
    if (parts == 0) {
        printf("You didn't type anything.\n");
        return 0;
    }
    printf("Written properly that is %s\n", neat);
    printf("For short you are ");
    for (int k = 0; neat[k]; k++) {
        if (k == 0 || neat[k - 1] == ' ') printf("%c.", neat[k]);
        if (isalpha(neat[k])) total++;
    }
    printf("\nIt is made of %d part(s)\n", parts);
    printf("and uses %d alphabet characters\n", total);
    return 0;
}
