#include <stdio.h>
int main(){
  int total, wd;
  printf("Days in the month? ");
  scanf("%d",&total);
  if(total>31 || total<28){
    printf("A month has 28 to 31 days!\n");
    return 0;
  }
  printf("Frist weekday (1=Mon, 7=Sun)? ");
  scanf("%d",&wd);
  if(wd>7 || wd<1){
    printf("The weekday must be 1 to 7!\n");
    return 0;
  }
  printf("\n Mo Tu We Th Fr Sa Su\n");
  printf("%*s",3*(wd-1),"");
  for(int i=1;i<=total;i++){
    printf("%3d",i);
    if((i+wd-1)%7==0 || i==total) printf("\n");
  }
  return 0;
}
