#include <stdio.h>

int main(){
    char s[500] = "";
    int b = 0;
    scanf("%499[^\n]", s);
    for (int i = 0; s[i]; i++) {
        char a = s[i];
        if (a >= 'A' && a <= 'Z') { a = a + 32; }
        if (a == 'a' || a == 'e' || a == 'i' || a == 'o' || a == 'u') { b++; }
    }
    printf("Vowels: %d\n", b);
    return 0;
}
