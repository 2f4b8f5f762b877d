#include <stdio.h>
#include <math.h>

struct loan { double left, apr, pay, cost; int n; };

int step(struct loan *l) {
  double i = l->left * (l->apr / 1200);
  double p = fmin(l->pay, l->left + i);
  l->left = l->left + i - p;
  l->cost += i;
  l->n++;
  printf("%5d", l->n);
  printf("%10.2f%10.2f", i, p);
  printf("%10.2f\n", l->left);
  return l->left > 0;
}

int main() {
  struct loan l = {0};
  printf("Loan amount: "); scanf("%lf", &l.left);
  printf("Annual rate (%%): "); scanf("%lf", &l.apr);
  printf("Monthly payment: "); scanf("%lf", &l.pay);
  if (l.apr < 0 || fmin(l.left, l.pay) <= 0) {
    puts("Invalid input.");
  } else if (l.pay > l.left * (l.apr / 1200)) {
    printf("\n%5s%10s%10s%10s\n", "Month", "Interest", "Payment", "Balance");
    while (step(&l)) { }
    printf("Months to repay: %d\n", l.n);
    printf("Total interest: %.2f\n", l.cost);
  } else {
    puts("The payment is too small.");
  }
}
