#include<stdio.h>
int main(){
	char in[50],o;
	int A,B,R=0,N=0;
	for(;;){
		printf("Enter a calculation (q to quit): ");
		fgets(in,50,stdin);
		if(in[0]=='q'){
			printf("Calculations done: %d\n",N);
			return 0;
		}
		if(sscanf(in,"%d %c %d",&A,&o,&B)!=3)
			puts("Error: expected number operator number.");
		else if(o!='+'&&o!='-'&&o!='*'&&o!='/'&&o!='%')
			printf("Error: unknown operator %c.\n",o);
		else if(B==0&&(o=='%'||o=='/'))
			puts("Error: division by zero.");
		else{
			switch(o){
			case '+':
				R=A+B;
				break;
			case '-':
				R=A-B;
			case '*':
				R=A*B;
				break;
			case '%':
				R=A%B;
				break;
			}
			if(o=='/') printf("Result: %.2f\n",(double)A/B);
			else printf("Result: %d\n",R);
			N++;
		}
	}
}
