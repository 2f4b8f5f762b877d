#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(){
    int n,a,b,c,d,s1=0,s2=0;
    srand(time(0));
    printf("How many rounds (1-10): ");
    scanf("%d",&n);
    while(n<1||n>10){
        printf("Please chose from 1 to 10\n");
        printf("How many rounds (1-10): ");
        scanf("%d",&n);
    }
    for(int i=1;i<=n;i++){
        printf("Round %d:\n",i);
        a=rand()%6+1; b=rand()%6+1;
        printf("You rolled %d + %d = %d\n",a,b,a+b);
        c=rand()%6+1; d=rand()%6+1;
        printf("Computer rolled %d + %d = %d\n",c,d,c+d);
        if(a+b==c+d) printf("The round is a draw!\n");
        if(a+b>c+d){ s1++; printf("You win the round!\n"); }
        if(a+b<c+d){ s2++; printf("Computer wins the round!\n"); }
    }
    printf("Final Score: You %d, Computer %d\n",s1,s2);
    if(s1==s2) printf("The dual is a draw.\n");
    if(s1>s2) printf("You win the dual!\n");
    if(s1<s2) printf("Computer wins the dual!\n");
    return 0;
}
