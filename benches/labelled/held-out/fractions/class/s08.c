#include <stdio.h>
void out(char *s,int n,int d){
    int x=n<0?-n:n,y=d,t;
    while(x){ t=y%x; y=x; x=t; }
    printf("%s: %d",s,n/y);
    if(d/y>1) printf("/%d",d/y);
    printf("\n");
}
int main(){
    int n[2],d[2];
    double val[2];
    printf("First fraction (a/b): ");
    scanf("%d/%d",&n[0],&d[0]);
    printf("Second fraction (a/b): ");
    scanf("%d/%d",&n[1],&d[1]);
    for(int i=0;i<2;i++){
        if(d[i]<=0){
            printf("Denominators must be positive.\n");
            return 0;
        }
        val[i]=n[i]/d[i];
    }
    out("Sum",n[0]*d[1]+n[1]*d[0],d[0]*d[1]);
    out("Product",n[0]*n[1],d[0]*d[1]);
    if(val[0]>val[1]) printf("The first fraction is larger.\n");
    else if(val[1]>val[0]) printf("The second fraction is larger.\n");
    else printf("The fractions are equal.\n");
    return 0;
}
