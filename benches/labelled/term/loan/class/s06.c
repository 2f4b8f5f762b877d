#include <stdio.h>
int main()
{
float loan, rate, pay;
printf("Loan amount: ");
scanf("%f", &loan);
printf("Annual rate (%%): ");
scanf("%f", &rate);
printf("Monthly payment: ");
scanf("%f", &pay);
// table goes here
printf("Months to repay: %f\n", loan / pay);
return 0;
}
