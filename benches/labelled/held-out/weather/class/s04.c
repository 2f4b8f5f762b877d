#include<stdio.h>
int main()
{
	int N,T[32],up[32],d,cold=1,hot=1,top=1,warm=0;
	double avg=0;
	printf("Number of days: ");
	scanf("%d",&N);
	if(N>=1 && N<=31)
	{
		for(d=1;d<=N;d++)
		{
			printf("Temperature on day %d: ",d);
			scanf("%d",&T[d]);
			avg+=T[d];
			up[d]=1;
			if(d>1 && T[d]>T[d-1]) up[d]+=up[d-1];
			if(up[d]>up[top]) top=d;
			if(T[d]<T[cold]) cold=d;
			if(T[d]>T[hot]) hot=d;
		}
		avg/=N;
		while(--d) warm+=(T[d]>avg);
		printf("Mean: %.2lf\nRange: %d (from %d to %d)\n",avg,T[hot]-T[cold],T[cold],T[hot]);
		printf("Days above the mean: %d\nLongest rise: %d days\n",warm,up[top]);
	}
	else printf("The number of days must be 1 to 31.\n");
	return 0;
}
