#include <stdio.h>
#include <time.h>
#include <stdlib.h>
int main(void){
    int total=20;
    int streak=0, high=0;
    int put, result;
    char ans[10];
    srand(time(NULL));
    for(;total>0;){
        printf("You have %d coins.\n", total);
        printf("Stake (0 to quit): ");
        if(scanf("%d", &put)!=1) break;
        if(put==0) break;
        if(put<1 || put>total){
            printf("Invalid stake.\n");
            continue;
        }
        printf("Heads or tails (h/t): ");
        scanf("%9s", ans);
        result=rand()%2;
        printf("The coin shows ");
        printf(result==0 ? "heads.\n" : "tails.\n");
        if(ans[0]=="ht"[result]){
            total+=put;
            streak++;
            printf("You win!\n");
        }
        else{
            total-=put;
            printf("You lose.\n");
        }
        if(streak>high) high=streak;
    }
    if(total==0) printf("You are broke.\n");
    printf("Final coins: %d\nLongest winning streak: %d\n", total, high);
    return 0;
}
