#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(){
  int s[3],u[3],t=1,i;
  srand(time(0));
  for(i=0;i<3;i++) s[i]=1+rand()%6;
  printf("Crack the code - 3 digits from 1 to 6\n");
  while(t<6){
    printf("try %d: ",t);
    scanf("%d%d%d",&u[0],&u[1],&u[2]);
    for(i=0;i<3;i++) if(u[i]<1||u[i]>6) break;
    if(i<3) printf("Digets must be 1 to 6!\n");
    else if(u[0]==s[0]&&u[1]==s[1]&&u[2]==s[2]) break;
    else{
      printf("hint:");
      for(i=0;i<3;i++){
        if(u[i]>s[i]) printf(" down");
        if(u[i]<s[i]) printf(" up");
        if(u[i]==s[i]) printf(" ok");
      }
      printf("\n");
      t++;
    }
  }
  if(t<6) printf("Unlocked on try %d.\n",t);
  else printf("Locked out, the code was %d %d %d\n",s[0],s[1],s[2]);
  return 0;
}
