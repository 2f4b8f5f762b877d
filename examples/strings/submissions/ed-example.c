#include <string.h>
#include <ctype.h>
#include <stdbool.h>

int count_vowels(const char* text){
    int v=0, l=strlen(text);
    while(l--){
        int u=toupper((unsigned char)text[l]);
        if(u=='A'||u=='E'||u=='I'||u=='O'||u=='U') v++;
    }
    return v;
}

void reverse(char* text){
    int l=strlen(text);
    char old[l+1];
    strcpy(old,text);
    for(int x=0;x<l;x++) text[x]=old[l-x-1];
}

bool is_palindrome(const char* text){
    int x=0, y=strlen(text);
    for(y--;x<y;x++,y--)
        if(text[x]!=text[y]) break;
    return x>=y;
}

int index_of(const char* text,char wanted){
    const char* hit=memchr(text,wanted,strlen(text));
    if(!hit) return -1;
    return hit-text;
}

void join(char* out,const char* left,const char* right){
    out[0]=0;
    strcat(strcat(out,left),right);
}
