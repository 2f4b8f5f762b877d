#include <stdio.h>

int main(){
    int seen[256] = {0}, ch;
    while ((ch = getchar()) >= 0 && ch != '\n')
        seen[ch | 32]++;
    printf("Vowels: %d\n", seen['a'] + seen['e'] + seen['i'] + seen['o'] + seen['u']);
    return 0;
}
