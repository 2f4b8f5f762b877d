#include <stdio.h>

void simplify(int n, int d) {
  int k = d;
  while (n % k != 0 || d % k != 0) k--;
  if (k == d) printf("%d\n", n / k);
  else printf("%d/%d\n", n / k, d / k);
}

int main() {
  int p, q, r, s;
  printf("First fraction (a/b): ");
  scanf("%d/%d", &p, &q);
  printf("Secound fraction (a/b): ");
  scanf("%d/%d", &r, &s);
  if (q < 1 || s < 1) {
    printf("Denomenators must be positive\n");
    return 0;
  }
  printf("Sum: ");
  simplify(p * s + q * r, q * s);
  printf("Product: ");
  simplify(p * r, q * s);
  int diff = p * s - q * r;
  if (diff > 0) printf("The first fraction is larger\n");
  if (diff < 0) printf("The second fraction is larger\n");
  if (diff == 0) printf("The fractions are equal\n");
  return 0;
}
