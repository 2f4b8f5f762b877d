#include <stdio.h>
#include <string.h>
char t[21][32];
int g[21],p[21];
int main(){
  int n=0,i,m=0;
  printf("Enter name, wins, draws and losses (END to finish):\n");
  while(n<20){
    int w,d,l;
    if(scanf("%31s",t[n])==EOF||strcmp(t[n],"END")==0) break;
    scanf("%d %d %d",&w,&d,&l);
    g[n]=w+d+l;
    p[n]=2*w+d;
    n++;
  }
  if(n==0)
    printf("No teams entered.\n");
  printf("Team         Played Points\n");
  for(i=0;i<n;i++)
    printf("%-12s %6d %6d\n",t[i],g[i],p[i]);
  for(i=1;i<n;i++)
    if(p[i]>p[m]) m=i;
  printf("Leader: %s with %d points\n",t[m],p[m]);
  return 0;
}
