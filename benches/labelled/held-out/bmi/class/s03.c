#include<stdio.h>
int main()
{
	int stage=0;
	double x,sq=1,kg=0;
	while(stage<2)
	{
		if(stage==0) printf("Height in metres: ");
		else printf("Weight in kilograms: ");
		if(scanf("%lf",&x)<1) return 1;
		switch(stage)
		{
		case 0:
			if(x<0.5||x>2.5) puts("Height must be between 0.5 and 2.5.");
			else { sq=x*x; stage++; }
			break;
		case 1:
			if(x<10||x>300) puts("Weight must be between 10 and 300.");
			else { kg=x; stage++; }
		}
	}
	x=kg/sq;
	printf("Your BMI is %.1lf\n",x);
	printf("Category: ");
	puts(x>=30?"obese":x>=25?"overweight":x>=18.5?"normal":"underweight");
	return 0;
}
