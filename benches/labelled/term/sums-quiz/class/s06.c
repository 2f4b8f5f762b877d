#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(){
  int n=0,x,y,z,pts=0;
  srand(time(0));
  printf("How many questions (1-10): ");
  scanf("%d",&n);
  while(n<1||n>10){
    printf("Out of range!\n");
    printf("How many questions (1-10): ");
    if(scanf("%d",&n)!=1) return 1;
  }
  for(int i=0;i<n;i++){
    x=rand()%9+1;
    y=rand()%9+1;
    printf("Question %d: %d + %d = ",i+1,x,y);
    scanf("%d",&z);
    if(z==x+y){ pts++; printf("Correct.\n"); }
    else printf("Wrong the anwser is %d\n",x+y);
  }
  printf("Score: %d out of %d (%d%%)\n",pts,n,pts*100/n);
}
