/* Month by month repayment table for a loan. */
#include <stdio.h>

int main(void)
{
    double balance, rate, payment, total = 0;
    int month = 0;

    printf("Loan amount: ");
    scanf("%lf", &balance);
    printf("Annual rate (%%): ");
    scanf("%lf", &rate);
    printf("Monthly payment: ");
    scanf("%lf", &payment);
    if (balance <= 0 || rate < 0 || payment <= 0) {
        printf("Invalid input.\n");
        return 0;
    }
    rate = rate / 1200;
    if (payment <= balance * rate) {
        printf("The payment is too small.\n");
        return 0;
    }

    printf("\nMonth  Interest   Payment   Balance\n");
    while (balance > 0) {
        double interest = balance * rate;
        balance += interest;
        double paid = balance < payment ? balance : payment;
        balance -= paid;
        total += interest;
        printf("%5d%10.2f%10.2f%10.2f\n", ++month, interest, paid, balance);
    }
    printf("Months to repay: %d\n", month);
    printf("Total interest: %.2f\n", total);
    return 0;
}
