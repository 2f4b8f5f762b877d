#include <stdio.h>
int main()
{
long s=0,n,p;
int l=1;
printf("Starting number: ");
scanf("%ld",&s);
if(s<1||s>1000000)
{printf("The number must be from 1 to 1000000.\n");
return 0;}
n=s;
p=s;
printf("Sequence:");
while(n>1)
{
if(l%10==1) printf("\n%ld",n);
else printf(" %ld",n);
if(n>s) p=n;
if(n%2==0) n=n/2;
else n=3*n+1;
l++;
}
printf("\nLength: %d\n",l);
printf("Peak: %ld\n",p);
return 0;
}
