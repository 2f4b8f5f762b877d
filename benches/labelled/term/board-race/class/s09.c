#include<stdio.h>
#include<stdlib.h>
#include<time.h>
int main(){
    int n,m,p=0,i,r;
    srand(time(0));
    printf("Track lenght (20-60): ");
    scanf("%d",&n);
    printf("Turns allowed: ");
    scanf("%d",&m);
    if(n<20||n>60||m<=0){
        printf("Invalid settings!\n");
        return 0;
    }
    for(i=0;i<m&&p!=n;i++){
        r=1+rand()%6;
        p=p+r;
        if(p>n) p=n;
        printf("Turn %d: roled %d, now on square %d\n",i+1,r,p);
        if(p==4){p=11;printf("Ladder! climb to square 11\n");}
        if(p==9){p=15;printf("Ladder! climb to square 15\n");}
        if(p==13){p=6;printf("Snake! slide to square 6\n");}
        if(p==18){p=10;printf("Snake! slide to square 10\n");}
    }
    if(p<n) printf("Out of turns %d squares short\n",n-p);
    else printf("Finnished in %d turns.\n",i);
}
