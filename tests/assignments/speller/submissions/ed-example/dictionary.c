#include <stdlib.h>
#include <string.h>
#include "course.h"
#include "dictionary.h"
#define N 101

typedef struct e{char* w; struct e* nx;} e;
static e* t[N];
static int cnt;

static int h(const char* w){
    unsigned x=5381;
    while(*w) x=x*31+(*w++|32);
    return x%N;
}

bool load(const char* p){
    char b[LONGEST_WORD+1];
    FILE* f=fopen(p,"r");
    if(!f) return 0;
    while(read_word(f,b)){
        e* n=malloc(sizeof(e));
        n->w=strcpy(malloc(strlen(b)+1),b);
        n->nx=t[h(b)]; t[h(b)]=n;
        cnt++;
    }
    fclose(f);
    return 1;
}

bool check(const char* w){
    for(e* n=t[h(w)];n;n=n->nx)
        if(!strcmp(n->w,w)) return 1;
    return 0;
}

int size(void){ return cnt; }

void unload(void){
    for(int x=0;x<N;x++)
        for(e* n;(n=t[x]);free(n)){ t[x]=n->nx; free(n->w); }
    cnt=0;
}
