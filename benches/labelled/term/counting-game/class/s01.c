#include <stdio.h>
int main()
{
int n;
printf("Count up to: ");
scanf("%d",&n);
if(n%3==0)
printf("Fizz\n");
else
printf("%d\n",n);
// not sure how to do the rest
printf("Fizz total: 0\n");
}
