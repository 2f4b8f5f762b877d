#include <stdio.h>
int main(){
  int h[5]={0,0,0,0,0},v,i,j,c=0,mx=0;
  printf("Enter marks (0-100), -1 to finnish\n");
  scanf("%d",&v);
  while(v!=-1){
    if(v>=0&&v<=100){
      i=v/20;
      if(i>4) i=4;
      h[i]++;
      c++;
    }
    else printf("ignored: %d\n",v);
    scanf("%d",&v);
  }
  if(c<1){
    printf("No marks enterd!\n");
    return 0;
  }
  for(i=0;i<5;i++){
    printf("%2d-%3d |",i*20,i*20+19+i/4);
    for(j=0;j<h[i];j++) printf("*");
    printf(" (%d)\n",j);
    if(j>mx) mx=j;
  }
  printf("Marks Counted: %d\n",c);
  printf("Longest Bar: %d.\n",mx);
}
