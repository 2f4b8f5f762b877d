// week 3 lab
#include <stdio.h>
int main(){
  int limit;
  int fizzes=0;
  int buzzes=0;
  int doubles=0;
  int normal=0;
  int now=1;
  printf("Count up to: ");
  scanf("%d",&limit);
  if(limit<1||limit>100){
    printf("The limit must be between 1 and 100.\n");
    return 0;
  }
  do{
    if(now%3==0){
      if(now%5==0){
        printf("FizzBuzz\n");
        doubles=+1;
      }else{
        printf("Fizz\n");
        fizzes+=1;
      }
    }else if(now%5==0){
      printf("Buzz\n");
      buzzes+=1;
    }else{
      printf("%d\n",now);
      normal+=1;
    }
    now+=1;
  }while(now<=limit);
  printf("Fizz total: %d\n",fizzes);
  printf("Buzz total: %d\n",buzzes);
  printf("FizzBuzz total: %d\n",doubles);
  printf("Plain numbers: %d\n",normal);
}
