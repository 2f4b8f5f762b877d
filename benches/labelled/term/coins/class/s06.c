#include <stdio.h>
int main(void) {
  int in, out;
  printf("Price in cents: ");
  scanf("%d", &out);
  printf("Paid in cents: ");
  scanf("%d", &in);
  if (in > out) {
    int x = in - out;
    printf("Change: $%d.%.2d\n", x / 100, x % 100);
    int nq = x / 25; x -= nq * 25;
    int nd = x / 10; x -= nd * 10;
    int nn = x / 5;  x -= nn * 5;
    if (nq != 0) printf(nq == 1 ? "%d quarter\n" : "%d quarters\n", nq);
    if (nd != 0) printf(nd == 1 ? "%d dime\n" : "%d dimes\n", nd);
    if (nn != 0) printf(nn == 1 ? "%d nickel\n" : "%d nickels\n", nn);
    if (x != 0) printf(nd == 1 ? "%d penny\n" : "%d pennies\n", x);
    int sum = nq + nd + nn + x;
    printf(sum == 1 ? "Total: %d coin\n" : "Total: %d coins\n", sum);
  }
  else if (in == out) printf("No change due.\n");
  else printf("Not enough money.\n");
  return 0;
}
