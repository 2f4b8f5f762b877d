#include <stdio.h>
int main()
{
int a[4][5]={0};
int c,r,s,i,j,n;
while(1)
{
printf("1 Book, 2 Cancel, 3 Show, 0 Quit\nChoice: ");
c=0;
scanf("%d",&c);
if(c==0) break;
else if(c==1||c==2)
{
printf("Row and seat: ");
scanf("%d%d",&r,&s);
if(r<1||r>4||s<1||s>5) printf("No such seat.\n");
else if(c==1)
{a[r-1][s-1]=1;
printf("Booked row %d seat %d.\n",r,s);}
else if(a[r-1][s-1]==1)
{a[r-1][s-1]=0;
printf("Cancelled row %d seat %d.\n",r,s);}
else printf("That seat is not booked.\n");
}
else if(c==3)
{
n=0;
for(i=0;i<4;i++)
{
printf("Row %d:",i);
for(j=0;j<5;j++)
if(a[i][j]==1) printf(" X");
else {printf(" ."); n++;}
printf("\n");
}
printf("Free seats: %d\n",n);
}
else printf("Unknown choice.\n");
}
printf("Goodbye.\n");
return 0;
}
