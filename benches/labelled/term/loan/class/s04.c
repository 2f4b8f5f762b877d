#include <stdio.h>

int main()
{
    double a, b, c, d, e = 0;
    int k = 0;
    printf("Loan amount: ");
    scanf("%lf", &a);
    printf("Annual rate (%%): ");
    scanf("%lf", &b);
    printf("Monthly payment: ");
    scanf("%lf", &c);
    if (a <= 0 && b < 0 && c <= 0)
    {
        printf("Invalid input.\n");
        return 0;
    }
    if (c <= a * (b / 1200))
    {
        printf("The payment is too small.\n");
        return 0;
    }
    printf("\nMonth  Interest   Payment   Balance\n");
    while (a > 0)
    {
        k++;
        d = a * (b / 1200);
        e = e + d;
        a = a + d - c;
        printf("%5d%10.2f%10.2f%10.2f\n", k, d, c, a);
    }
    printf("Months to repay: %d\n", k);
    printf("Total interest: %.2f\n", e);
}
