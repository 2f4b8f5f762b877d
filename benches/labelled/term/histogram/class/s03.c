#include<stdio.h>
int main(){
	int box[5]={0};
	int mk=0,big=0,sum=0;
	printf("Enter marks (0-100), -1 to finish:\n");
	while(mk!=-1){
		scanf("%d",&mk);
		if(mk==100) box[4]++;
		else if(mk>=0 && mk<100) box[mk/20]++;
		else if(mk!=-1) printf("Ignored: %d\n",mk);
	}
	for(int r=0;r<5;r++){
		sum=sum+box[r];
		if(box[r]>box[big]) big=r;
	}
	if(sum==0) printf("No marks entered.\n");
	else{
		for(int r=0;r<5;r++){
			int end=(r+1)*20-1;
			if(end==99) end=100;
			printf("%2d-%3d |",r*20,end);
			for(int z=0;z<=box[r];z++)
				printf("*");
			printf(" (%d)\n",box[r]);
		}
		printf("Marks counted: %d\n",sum);
		printf("Longest bar: %d\n",box[big]);
	}
	return 0;
}
