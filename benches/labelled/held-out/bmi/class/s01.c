#include <stdio.h>

double get_height(void)
{
   double v = 1;
   printf("Height in metres: ");
   while (scanf("%lf", &v) == 1 && (v > 2.5 || v < 0.5))
      printf("Height must be between 0.5 and 2.5.\nHeight in metres: ");
   return v;
}

double get_weight(void)
{
   double v = 10;
   printf("Weight in kilograms: ");
   while (scanf("%lf", &v) == 1 && (v > 300 || v < 10))
      printf("Weight must be between 10 and 300.\nWeight in kilograms: ");
   return v;
}

int calc(double h, double w)
{
   return w / (h * h);
}

int main(void)
{
   double h = get_height();
   double w = get_weight();
   double ans = calc(h, w);
   printf("Your BMI is %.1f\n", ans);
   if (ans < 18.5) puts("Category: underweight");
   else if (ans < 25.0) puts("Category: normal");
   else if (ans < 30.0) puts("Category: overweight");
   else puts("Category: obese");
   return 0;
}
