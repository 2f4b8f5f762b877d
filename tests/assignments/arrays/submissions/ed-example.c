#include <stdio.h>
#include <math.h>

typedef struct point{double x,y;} point;

int largest(const int v[],int n){
    int m=0;
    for(int x=1;x<n;x++) if(v[x]>v[m]) m=x;
    return v[m];
}

double mean(const double* v,size_t n){
    double t=0;
    for(size_t x=n;x>0;x--) t+=v[x-1];
    return n>0?t/n:0;
}

void swap(int* a,int* b){
    int c=*b;
    *b=*a; *a=c;
}

void sort(int* v,int n){
    int again=1;
    while(again){
        again=0;
        for(int x=0;x<n;x++)
            if(v[x]>v[x+1]){ swap(v+x,v+x+1); again=1; }
    }
}

void min_max(const int* v,int n,int* min,int* max){
    int l=v[0],h=v[0];
    for(int x=1;x<n;x++){
        if(v[x]<l) l=v[x];
        else if(v[x]>h) h=v[x];
    }
    *min=l; *max=h;
}

point midpoint(point a,point b){
    a.x=(a.x+b.x)*.5; a.y=(a.y+b.y)*.5;
    return a;
}

void move(point* p,double dx,double dy){
    p->y+=dy; p->x+=dx;
}

double distance(point a,point b){
    return sqrt((a.x-b.x)*(a.x-b.x)+(a.y-b.y)*(a.y-b.y));
}

int trace(int m[][3],int n){
    int t=0;
    for(int x=n-1;x>=0;x--) t+=m[x][x];
    return t;
}

void print_row(const int* v,int n){
    if(n==0) puts("");
    for(int x=0;x<n;x++) printf("%d%c",v[x],x<n-1?' ':'\n');
}
