#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main()
{
int a,b,x=0,c=0,d;
srand(time(NULL));
printf("Track length (20-60): ");
scanf("%d",&a);
printf("Turns allowed: ");
scanf("%d",&b);
if(a<20||a>60||b<1)
{printf("Invalid settings.\n");
return 0;}
while(c<b)
{
c++;
d=rand()%6+1;
x+=d;
if(x>a) x=a;
printf("Turn %d: rolled %d, now on square %d\n",c,d,x);
if(x==a)
{printf("Finished in %d turns.\n",c);
return 0;}
if(x==4) {printf("Ladder! Climb to square 11\n"); x=11;}
if(x==9) {printf("Ladder! Climb to square 15\n"); x=15;}
if(x==13) {printf("Snake! Slide to square 6\n"); x==6;}
if(x==18) {printf("Snake! Slide to square 10\n"); x=10;}
}
printf("Out of turns, %d squares short.\n",x-a);
return 0;
}
