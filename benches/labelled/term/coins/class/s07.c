#include <stdio.h>
int main() {
  int cost, cash, q = 0, d = 0, n = 0, p = 0;
  printf("Price in cents: ");
  scanf("%d", &cost);
  printf("Paid in cents: ");
  scanf("%d", &cash);
  if (cash == cost) { printf("No change due.\n"); return 0; }
  if (cash < cost) { printf("Not enough money.\n"); return 0; }
  for (int c = cost; c < cash; c++) {
    p++;
    if (p == 5) { p = 0; n++; }
    if (n == 2) { n = 0; d++; }
    if (d == 2 && n == 1) { d = n = 0; q++; }
  }
  int back = cash - cost;
  printf("Change: $%d.%d%d\n", back / 100, back / 10 % 10, back % 10);
  if (q == 1) puts("1 quarter");
  if (q >= 2) printf("%d quarters\n", q);
  if (d == 1) puts("1 dime");
  if (d == 2) puts("2 dimes");
  if (n == 1) puts("1 nickel");
  if (p == 1) puts("1 penny");
  if (p >= 2) printf("%d pennies\n", p);
  if (q + d + n + p == 1) puts("Total: 1 coin");
  else printf("Total: %d coins\n", q + d + n + p);
  return 0;
}
