#include <stdio.h>

int main() {
    double loan, rate, pay;
    double sum = 0;
    int months = 0;
    printf("Loan amount: ");
    scanf("%lf", &loan);
    printf("Annual rate (%%): ");
    scanf("%lf", &rate);
    printf("Monthly payment: ");
    scanf("%lf", &pay);
    // everything has to be positive
    if (loan <= 0 || rate <= 0 || pay <= 0) {
        printf("Invalid input.\n");
    } else if (pay <= loan * (rate / 1200)) {
        printf("The payment is too small.\n");
    } else {
        printf("\nMonth  Interest   Payment   Balance\n");
        while (loan > 0) {
            double x = loan * (rate / 1200);
            months++;
            sum = sum + x;
            loan = loan + x;
            if (loan > pay) {
                loan = loan - pay;
                printf("%5d%10.2f%10.2f%10.2f\n", months, x, pay, loan);
            } else {
                printf("%5d%10.2f%10.2f%10.2f\n", months, x, loan, 0.0);
                loan = 0;
            }
        }
        printf("Months to repay: %d\nTotal interest: %.2f\n", months, sum);
    }
    return 0;
}
