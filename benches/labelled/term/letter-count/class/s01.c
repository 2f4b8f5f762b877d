#include <stdio.h>
#include <ctype.h>

int main(void)
{
    int tally[26] = {0};
    int letters = 0, record = 0, input;
    char favourite = 'a';

    printf("Welcome to my frequency analyser!\n");
    printf("Type something and press Ctrl-D when you are done.\n");
    for (input = getchar(); input != EOF; input = getchar())
    {
        if (isupper(input))
            tally[input - 'A']++;
        else if (islower(input))
            tally[input - 'a']++;
        else
            continue;
        letters++;
    }
    if (letters == 0)
    {
        printf("There was nothing to count.\n");
        return 0;
    }
    for (char which = 'a'; which <= 'z'; which++)
    {
        int times = tally[which - 'a'];
        if (times > 0)
            printf("'%c' appears %d times, or %.1f%%\n", which, times, 100.0 * times / letters);
        if (times > record)
        {
            record = times;
            favourite = which;
        }
    }
    printf("You typed %d letters altogether.\n", letters);
    printf("The one you used most was '%c'.\n", favourite);
    return 0;
}
