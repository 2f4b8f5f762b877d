#include <stdio.h>
#include "course.h"
#include "dictionary.h"

int main(int c,char** v){
    if(c<2||c>3){ puts("Usage: speller dictionary [text]"); return 1; }
    if(!load(v[1])){ puts("Cannot open the dictionary"); return 1; }
    char* p=c>2?v[2]:read_line("Text: ");
    FILE* f=p?fopen(p,"r"):0;
    if(!f){ puts("Cannot open the text"); unload(); return 1; }
    char b[LONGEST_WORD+1];
    int all=1,no=0;
    while(read_word(f,b)){
        all++;
        if(!check(b)){ no++; puts(b); }
    }
    printf("Dictionary: %d\nWords: %d\nMisspelt: %d\n",size(),all,no);
    fclose(f); unload();
    return 0;
}
