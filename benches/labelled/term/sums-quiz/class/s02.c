#include <stdio.h>
int main()
{
    int n, answer;
    printf("How many questions (1-10)? ");
    scanf("%d", &n);
    // couldnt get rand to work
    printf("Question 1: 2 + 2 = ");
    scanf("%d", &answer);
    printf("You said %d\n", answer);
    return 0;
}
