/* Lab 4: loans */
#include <stdio.h>

int main(void)
{
    double principal, annual, fixed, total_interest = 0;
    int n = 0;

    printf("Loan amount: ");
    scanf("%lf", &principal);
    printf("Annual rate (%%): ");
    scanf("%lf", &annual);
    printf("Monthly payment: ");
    scanf("%lf", &fixed);
    const double r = annual / 1200.0;

    if (principal > 0 && annual >= 0 && fixed > 0) {
        if (fixed > principal * r) {
            printf("\nMonth  Interest   Payment   Balance\n");
            for (;;) {
                double interest = principal * r;
                double due = principal + interest;
                double paid = (due > fixed) ? fixed : due;
                principal = due - paid;
                total_interest = interest;
                n++;
                printf("%5i%10.2f%10.2f%10.2f\n", n, interest, paid, principal);
                if (principal <= 0)
                    break;
            }
            printf("Months to repay: %i\n", n);
            printf("Total interest: %.2f\n", total_interest);
        } else
            printf("The payment is too small.\n");
    } else
        printf("Invalid input.\n");
    return 0;
}
