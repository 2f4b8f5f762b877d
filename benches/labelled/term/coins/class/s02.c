#include<stdio.h>
int main()
{
int price,pay,ch,Q,D,N,P;
float dollars;
printf("Price in cents: ");
scanf("%d",&price);
printf("Paid in cents: ");
scanf("%d",&pay);
if(pay<=price)
  printf("Not enough money.\n");
else if(pay==price)
  printf("No change due.\n");
else
{
  ch=pay-price;
  dollars=ch/100;
  printf("Change: $%.2f\n",dollars);
  Q=ch/25;
  D=(ch-25*Q)/10;
  N=(ch-25*Q-10*D)/5;
  P=ch-25*Q-10*D-5*N;
  if(Q>1) printf("%d quarters\n",Q);
  else if(Q==1) printf("1 quarter\n");
  if(D>1) printf("%d dimes\n",D);
  else if(D==1) printf("1 dime\n");
  if(N==1) printf("1 nickel\n");
  if(P>1) printf("%d pennies\n",P);
  else if(P==1) printf("1 penny\n");
  if(Q+D+N+P>1) printf("Total: %d coins\n",Q+D+N+P);
  else printf("Total: 1 coin\n");
}
return 0;
}
