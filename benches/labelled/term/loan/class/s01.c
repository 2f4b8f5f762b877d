#include <stdio.h>

double ask(const char *what)
{
    double x = 0;
    printf("%s: ", what);
    scanf("%lf", &x);
    return x;
}

void table(int n, double owed, double r, double pay, double sum)
{
    double extra = owed * r;
    double due = owed + extra;
    if (due <= pay) {
        printf("%5d %9.2f %9.2f %9.2f\n", n, extra, due, 0.0);
        printf("Months to repay: %d\nTotal interest: %.2f\n", n, sum + extra);
        return;
    }
    printf("%5d %9.2f %9.2f %9.2f\n", n, extra, pay, due - pay);
    table(n + 1, due - pay, r, pay, sum + extra);
}

int main(void)
{
    double owed = ask("Loan amount");
    double r = ask("Annual rate (%)") / 1200;
    double pay = ask("Monthly payment");
    if (!(owed > 0 && r >= 0 && pay > 0))
        puts("Invalid input.");
    else if (owed * r >= pay)
        puts("The payment is too small.");
    else {
        puts("\nMonth  Interest   Payment   Balance");
        table(1, owed, r, pay, 0);
    }
    return 0;
}
