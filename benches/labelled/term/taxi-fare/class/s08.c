#include <stdio.h>
int main()
{
double d,x,y,z;
int h,b;
printf("Distance in km: ");
scanf("%lf",&d);
printf("Hour of pickup (0-23): ");
scanf("%d",&h);
printf("Number of bags: ");
scanf("%d",&b);
if(d<=0||h<0||h>23||b<0)
{printf("Invalid trip.\n");
return 0;}
if(d>10)
x=3.5+10*1.8+(d-10)*1.2;
else if(d>2)
x=3.5+(d-2)*1.8;
else x=3.5;
if(h>=22&&h<6)
y=x*0.25;
else y=0;
if(b>1) z=(b-1)*0.75;
else z=0;
printf("\n--- RECEIPT ---\n");
printf("Distance fare:   %7.2f\n",x);
printf("Night surcharge: %7.2f\n",y);
printf("Luggage:         %7.2f\n",z);
printf("Total:           %7.2f\n",x+y+z);
return 0;
}
