#include <stdio.h>
int main(){
    int a,b,n=0;
    char ch;
    printf("Width: ");
    scanf("%d",&a);
    printf("Heigth: ");
    scanf("%d",&b);
    if(a<1||b<1||a>40||b>40){
        printf("sizes must be from 1 to 40\n");
        return 0;
    }
    printf("Character : ");
    scanf(" %c",&ch);
    printf("\n");
    for(int i=1;i<=b;i++){
        for(int j=1;j<=a;j++){
            if(i>1&&i<b&&j>1&&j<a) printf(" ");
            else { printf("%c",ch); n++; }
        }
        printf("\n");
    }
    printf("Charaters used: %d\n",n);
    return 0;
}
