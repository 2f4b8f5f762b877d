#include<stdio.h>
#include<stdlib.h>
#include<time.h>
int main()
{
    int N,A,B,ans,i,S=0;
    srand(time(NULL));
    do
    {
        printf("How many questions (1-10)? ");
        if(scanf("%d",&N)!=1) return 0;
        if(N<1 || N>10)
            printf("Out of range.\n");
    }while(N<1 || N>10);
    A=rand()%9+1;
    B=rand()%9+1;
    for(i=1;i<=N;i++)
    {
        printf("Question %d: %d + %d = ",i,A,B);
        scanf("%d",&ans);
        if(ans!=A+B)
            printf("Wrong, the answer is %d.\n",A+B);
        else
        {
            S++;
            printf("Correct!\n");
        }
    }
    printf("Score: %d out of %d (%d%%)\n",S,N,S*100/N);
    return 0;
}
