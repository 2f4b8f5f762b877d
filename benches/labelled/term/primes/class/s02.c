#include<stdio.h>
int main()
{
  int n,p,q,ok,c=0;
  printf("Enter n (2-1000): ");
  scanf("%d",&n);
  if(n<2 || n>1000)
  { printf("Invalid number.\n");
    return 0; }
  printf("Primes up to %d:",n);
  for(p=1;p<=n;p++)
  { ok=1;
    for(q=2;q<p;q++)
      if(p%q==0) ok=0;
    if(ok)
    { if(c%10==0) printf("\n");
      printf("%4d",p);
      c=c+1; }
  }
  printf("\nCount: %d\n",c);
  printf("Factors: %d =",n);
  q=2;
  c=0;
  while(q<n)
  { if(n%q==0)
    { if(c>0) printf(" x");
      printf(" %d",q);
      c++;
      n=n/q; }
    else q++;
  }
  printf("\n");
  return 0;
}
