#include<stdio.h>
int main(){
    long a=0,m=0;
    int c=0;
    printf("Starting Number: ");
    scanf("%ld",&a);
    if(a<1||a>1000000){
        printf("The number must be from 1 to 1000000\n");
        return 0;
    }
    printf("Sequance:\n");
    while(1){
        c++;
        if(a>m) m=a;
        printf("%ld",a);
        if(a==1) break;
        if(c%10==0) printf("\n");
        else printf(" ");
        if(a%2==1) a=a*3+1;
        else a=a/2;
    }
    printf("\nLenght: %d\n",c);
    printf("Peak: %ld\n",m);
}
