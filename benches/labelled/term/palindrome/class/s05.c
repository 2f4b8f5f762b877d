#include <stdio.h>
#include <string.h>
int main()
{
    char word[100] = " ";
    printf("Enter text (blank line to stop): ");
    scanf("%99s", word);
    if (word[0] == word[strlen(word) - 1])
        printf("%s is a palindrome.\n", word);
    return 0;
}
