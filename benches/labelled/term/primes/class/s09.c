#include <stdio.h>
char crossed[1001];

void factor(int n) {
  int p = 2;
  while (n % p) p++;
  printf("%d", p);
  if (p < n) {
    printf(" x ");
    factor(n / p);
  }
}

int main() {
  int n = 0, total = 0;
  printf("Enter n (2-1000): ");
  scanf("%d", &n);
  if (n <= 1 || n >= 1001) {
    puts("Invalid number.");
    return 0;
  }
  printf("Primes up to %d:", n);
  for (int i = 2; i <= n; i++) {
    if (crossed[i]) continue;
    for (int j = i + i; j <= n; j += i) crossed[j] = 1;
    if (total % 10 == 0) puts("");
    printf("%4d", i);
    total++;
  }
  printf("\nCount: %d\nFactors: %d = ", total, n);
  factor(n);
  puts("");
}
