#include <stdio.h>
int main(){
	int a,b;
	printf("Price in cents : ");
	scanf("%d",&a);
	printf("Payed in cents : ");
	scanf("%d",&b);
	int r=b-a;
	if(r<0) printf("Not enought money!\n");
	else if(r==0) printf("No change due\n");
	else{
		int q=r/25,d=r%25/10,n=r%25%10/5,p=r%5;
		int t=q+d+n+p;
		printf("Change: $%.2f\n",r*0.01);
		if(q) printf("%d quarter%s\n",q,q==1?"":"s");
		if(d) printf("%d dime%s\n",d,d==1?"":"s");
		if(n) printf("%d nickle\n",n);
		if(p) printf("%d penn%s\n",p,p==1?"y":"ies");
		printf("total: %d coin%s.\n",t,t==1?"":"s");
	}
	return 0;
}
