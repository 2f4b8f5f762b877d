#include <stdio.h>
int main()
{
int n,m,s=0;
printf("Enter a number (0-65535): ");
if(scanf("%d",&n)!=1)
printf("That is not a number.\n");
else if(n<0||n>65535)
printf("Out of range.\n");
else
{
m=n;
printf("Binary: ");
do
{
printf("%d",m%2);
m=m/2;
s++;
}while(m>0);
printf("\nOctal: %o\n",n);
printf("Hex: %X\n",n);
printf("Bits set: %d\n",s);
}
return 0;
}
