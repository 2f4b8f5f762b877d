#include <stdio.h>

double smaller(double a, double b)
{
   if (a < b) return a;
   return b;
}

int main(void)
{
   double B, R, P, I, T = 0;
   int M = 0;
   printf("Loan amount: ");      scanf("%lf", &B);
   printf("Annual rate (%%): "); scanf("%lf", &R);
   printf("Monthly payment: ");  scanf("%lf", &P);
   R /= 1200;
   if (R < 0 || B <= 0 || P <= 0) { printf("Invalid input.\n"); return 0; }
   if (B * R >= P) { printf("The payment is too small.\n"); return 0; }
   printf("\n");
   printf("Month  Interest   Payment   Balance\n");
   while (B >= 1)
   {
      I = B * R;
      P = smaller(P, B + I);
      B = B + I - P;
      T += I;
      M += 1;
      printf("%5d%10.2lf%10.2lf%10.2lf\n", M, I, P, B);
   }
   printf("Months to repay: %d\n", M);
   printf("Total interest: %.2lf\n", T);
   return 0;
}
