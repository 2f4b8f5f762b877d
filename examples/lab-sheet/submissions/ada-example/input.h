#include <stdio.h>

static int ask(const char *prompt)
{
    int answer = 0;
    printf("%s", prompt);
    scanf("%d", &answer);
    return answer;
}
