#include<stdio.h>
int main(){
int x,done=0,n=0,big=0;
double all=0,mean;
while(!done){
  printf("Enter a mark (-1 to finish): ");
  scanf("%d",&x);
  if(x==-1) done=1;
  else if(x<0||x>100) printf("Invalid mark, must be between 0 and 100.\n");
  else{
    n++;
    all+=x;
    if(x>big) big=x;
  }
}
if(n==0){printf("No marks entered.\n");return 0;}
mean=all/n;
printf("Number of marks: %d\n",n);
printf("Mean mark: %.2f\n",mean);
printf("Best mark: %d\n",big);
printf("Grade: ");
if(mean>70) printf("A\n");
else if(mean>=60) printf("B\n");
else if(mean>=50) printf("C\n");
else if(mean>=40) printf("D\n");
else printf("F\n");
return 0;
}
