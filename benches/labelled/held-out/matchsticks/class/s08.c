#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(){
  int s,me,pc;
  srand(time(NULL));
  printf("How many sticks (5-30): ");
  scanf("%d",&s);
  if(s<5||s>30){
    printf("The game needs 5 to 30 sticks\n");
    return 0;
  }
  while(s>0){
    printf("Sticks left: %d\nYour move (1-3): ",s);
    if(scanf("%d",&me)!=1) return 1;
    if(me>0&&me<4&&me<=s){
      s=s-me;
      if(s==0) printf("You took the last stick, you win!\n");
      else{
        pc=1+rand()%3;
        if(pc>s) pc=s;
        s=s-pc;
        printf("Computer takes %d\n",pc);
        if(s==0) printf("Computer took the last stick, you loose!\n");
      }
    }
    else printf("You can not take that many!\n");
  }
  return 0;
}
