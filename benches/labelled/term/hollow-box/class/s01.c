#include <stdio.h>
int main()
{
int W,H,i,j,k=0;
char C;
printf("Width: ");
scanf("%d",&W);
printf("Height: ");
scanf("%d",&H);
if(W<1||W>40||H<1||H>40)
{
printf("Sizes must be from 1 to 40.\n");
return 0;
}
printf("Character: ");
scanf(" %c",&C);
printf("\n");
for(i=0;i<H;i++)
{
  for(j=0;j<W;j++)
  {
    if(j==0||j==W-1||i==0||i==H)
    {
      k++;
      printf("*");
    }
    else printf(" ");
  }
  printf("\n");
}
printf("Characters used: %d\n",k);
return 0;
}
