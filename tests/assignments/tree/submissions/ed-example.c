#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>

#define MAX(a,b) ((a)>(b)?(a):(b))

typedef struct tree{int value; struct tree* left; struct tree* right;} tree;

static void put(tree** p,int v){
    if(*p==NULL){
        *p=calloc(1,sizeof(**p));
        (*p)->value=v;
    }
    if(v<(*p)->value) put(&(*p)->left,v);
    if(v>(*p)->value) put(&(*p)->right,v);
}

tree* insert(tree* r,int v){
    put(&r,v);
    return r;
}

bool contains(const tree* r,int v){
    if(r==NULL) return 0;
    return r->value==v||contains(r->left,v)||contains(r->right,v);
}

int height(const tree* r){
    if(r==NULL) return 0;
    int x=height(r->left),y=height(r->right);
    return MAX(x,y)+1;
}

void print_in_order(const tree* r){
    if(r){ print_in_order(r->left); printf("%d\n",r->value); print_in_order(r->right); }
}

void destroy(tree* r){
    if(r){
        free(r);
        destroy(r->left);
        destroy(r->right);
    }
}
