#include <stdio.h>
int main(){
double a,b,c;
askh:
printf("Height in metres: ");
if(scanf("%lf",&a)!=1)return 1;
if(a<0.5||a>2.5){
printf("Height must be between 0.5 and 2.5.\n");
goto askh;}
askw:
printf("Weight in kilograms: ");
if(scanf("%lf",&b)!=1)return 1;
if(b<10&&b>300){
printf("Weight must be between 10 and 300.\n");
goto askw;}
c=b/(a*a);
printf("Your BMI is %.1f\n",c);
if(c<18.5)printf("Category: underweight\n");
if(c<25)printf("Category: normal\n");
else if(c<30)printf("Category: overweight\n");
else printf("Category: obese\n");
return 0;}
