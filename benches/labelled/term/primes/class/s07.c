#include <stdio.h>
int main(){
	int num,a,b,found=0;
	printf("Enter n (2-1000) : ");
	scanf("%d",&num);
	if(num<2||num>1000){
		printf("Invaild number!\n");
		return 0;
	}
	printf("Primes upto %d:\n",num);
	for(a=2;a<=num;a++){
		for(b=2;a%b!=0;b++);
		if(a==b){
			if(found>0&&found%10==0) printf("\n");
			printf("%4d",a);
			found++;
		}
	}
	printf("\ncount: %d\n",found);
	printf("factors: %d = ",num);
	b=2;
	while(b<num){
		if(num%b==0){
			printf("%d x ",b);
			num=num/b;
		}
		else b++;
	}
	printf("%d\n",num);
	return 0;
}
