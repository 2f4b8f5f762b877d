#include<stdio.h>
#include<stdlib.h>
#include<time.h>
int main()
{
	int n,u,c,won=0;
	srand(time(0));
	printf("How many sticks (5-30)? ");
	scanf("%d",&n);
	if(n<5||n>30){printf("The game needs 5 to 30 sticks.\n");return 0;}
	while(n!=0)
	{
		printf("Sticks left: %d\nYour move (1-3): ",n);
		if(scanf("%d",&u)!=1)return 1;
		if(u>n||u>3||u<1){printf("You cannot take that many.\n");continue;}
		n-=u;
		if(n==0){won=1;break;}
		c=rand()%3;
		if(c>n)c=n;
		n-=c;
		printf("Computer takes %d.\n",c);
	}
	if(won)printf("You took the last stick. You win!\n");
	else printf("Computer took the last stick. You lose!\n");
	return 0;
}
