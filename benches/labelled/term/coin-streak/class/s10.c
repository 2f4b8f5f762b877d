#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(){
  int c=20,s,w=0,top=0;
  char g;
  srand(time(0));
  while(1){
    printf("You have %d coins\n",c);
    printf("Stake (0 to Quit): ");
    if(scanf("%d",&s)<1||s==0) break;
    if(s>c||s<0){ printf("Invalid stake!\n"); continue; }
    printf("Heads or Tails (h/t)? ");
    scanf(" %c",&g);
    int r=rand()%2;
    printf("The coin shows %s\n",r?"tails":"heads");
    if((r==0&&g=='h')||(r==1&&g!='h')){
      printf("You win!\n");
      c=c+s; w++;
    }else{
      printf("You lose!\n");
      c=c-s; w=0;
    }
    if(w>top) top=w;
    if(c==0){ printf("You are broke!\n"); break; }
  }
  printf("Final coins: %d\n",c);
  printf("Longest wining streak: %d\n",top);
  return 0;
}
