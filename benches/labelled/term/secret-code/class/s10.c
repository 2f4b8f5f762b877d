#include<stdio.h>
#include<stdlib.h>
#include<time.h>
int main()
{
    int num[3],in[3],j;
    int good=0;
    int count=1;
    srand(time(NULL));
    for(j=0;j<3;j++)
        num[j]=rand()%6+1;
    printf("Crack the code: 3 digits from 1 to 6.\n");
    while(count<5)
    {
        int err=0;
        printf("Try %d: ",count);
        for(j=0;j<3;j++)
        {
            scanf("%d",&in[j]);
            if(in[j]<1 || in[j]>6) err++;
        }
        if(err>0)
        {
            printf("Digits must be 1 to 6.\n");
            continue;
        }
        for(j=0;j<3;j++)
            if(in[j]==num[j]) good++;
        if(good>=3)
        {
            printf("Unlocked on try %d!\n",count);
            return 0;
        }
        printf("Hint:");
        for(j=0;j<3;j++)
            if(in[j]<num[j]) printf(" up");
            else if(in[j]==num[j]) printf(" ok");
            else printf(" down");
        printf("\n");
        count++;
    }
    printf("Locked out. The code was %d %d %d.\n",num[0],num[1],num[2]);
    return 0;
}
