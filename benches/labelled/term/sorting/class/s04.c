#include<stdio.h>
int main(){
	int d[20],c,i,swapped,hits=0;
	int last=0;
	printf("How many numbers (1-20)? ");
	scanf("%d",&c);
	if(c<1||c>20){
		printf("Bad count.\n");
		return 0;
	}
	printf("Enter the numbers: ");
	for(i=0;i<c;i++) scanf("%d",&d[i]);
	do{
		swapped=0;
		for(i=1;i<c;i++){
			if(d[i-1]>d[i]){
				int h=d[i]; d[i]=d[i-1]; d[i-1]=h;
				swapped=1;
			}
		}
	}while(swapped);
	printf("Sorted:");
	for(i=0;i<c;i++) printf(" %d",d[i]);
	printf("\nMedian: %.1f\n",(float)(d[c/2]+d[(c-1)/2])/2);
	printf("Duplicates:");
	for(i=1;i<c;i++){
		if(d[i]==d[i-1]&&d[i]!=last){
			printf(" %d",d[i]);
			last=d[i];
			hits++;
		}
	}
	if(hits==0) printf(" none");
	printf("\n");
	return 0;
}
