#include<stdio.h>
int main()
{
int a,b,c,x,sum=0,valid=0;
printf("Enter a date (day month year): ");
scanf("%d%d%d",&a,&b,&c);
for(x=1;x<=12;x++)
{
   int n;
   if(x==2 && ((c%4==0 && c%100!=0) || c%400==0)) n=29;
   else if(x==2) n=28;
   else if(x==4||x==6||x==9||x==11) n=30;
   else n=31;
   if(x<b) sum+=n;
   if(x==b && a>0 && a<=n && c>0) valid=1;
}
if(valid==1)
{
   sum+=a;
   printf("%02d/%02d/%d is a valid date.\n",a,b,c);
   printf("Day of the year: %d\n",sum);
   printf("Days remaining: %d\n",365-sum);
}
else
   printf("%02d/%02d/%d is not a valid date.\n",a,b,c);
return 0;
}
