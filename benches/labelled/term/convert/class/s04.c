#include<stdio.h>
int main(){
	int sel,cnt=0;
	double a;
	printf("1) Miles to km\n2) Pounds to kg\n3) Fahrenheit to Celsius\n0) Quit\n");
	for(;;){
		printf("Choice: ");
		scanf("%d",&sel);
		if(!sel) break;
		if(sel<0||sel>=4){ printf("Unknown option.\n"); continue; }
		printf("Value: ");
		scanf("%lf",&a);
		if(a<0&&sel<=2){ printf("Cannot be negative.\n"); continue; }
		cnt=cnt+1;
		switch(sel){
			case 1:
				printf("%.2f mi = %.2f km\n",a,a*1.609344);
				break;
			case 2:
				printf("%.2f lb = %.2f kg\n",a,a*0.453592);
			case 3:
				printf("%.1f F = %.1f C\n",a,(a-32)*5/9);
				break;
		}
	}
	printf("Conversions done: %d\n",cnt);
	return 0;
}
