#include <stdio.h>
int main()
{
	int n1,d1,n2,d2,i,k;
	printf("First fraction (a/b): ");
	scanf("%d/%d",&n1,&d1);
	printf("Second fraction (a/b): ");
	scanf("%d/%d",&n2,&d2);
	if(d1>0 && d2>0)
	{
		int top[2]={n1*d2+n2*d1,n1*n2};
		int bot[2]={d1*d2,d1*d2};
		for(i=0;i<2;i++)
		{
			for(k=2;k<=bot[i];k++)
				while(top[i]%k==0 && bot[i]%k==0)
				{
					top[i]/=k;
					bot[i]/=k;
				}
			printf(i==0?"Sum: ":"Product: ");
			if(bot[i]!=1) printf("%d/%d\n",top[i],bot[i]);
			else printf("%d\n",top[i]);
		}
		if(n1*d2==n2*d1) printf("The fractions are equal.\n");
		else if(n1*d2<n2*d1) printf("The second fraction is larger.\n");
		else printf("The first fraction is larger.\n");
	}
	else printf("Denominators must be positive.\n");
	return 0;
}
