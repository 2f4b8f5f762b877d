#include<stdio.h>
int main(){
    int n,p=1,r,c=0;
    printf("Enter a number(0-65535): ");
    if(scanf("%d",&n)!=1){
        printf("Thats not a number\n");
        return 0;
    }
    if(n>65535||n<0){
        printf("Out of range\n");
        return 0;
    }
    while(p*2<=n) p=p*2;
    printf("Binery: ");
    for(r=n;p>0;p=p/2){
        if(r>=p){printf("1");r=r-p;c++;}
        else printf("0");
    }
    printf("\nOctal: %o\n",n);
    printf("Hex: %X\n",n);
    printf("Bits Set: %d\n",c);
}
