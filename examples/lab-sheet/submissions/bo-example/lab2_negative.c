#include <stdio.h>
int main() {
  int x, neg = 0;
  do {
    scanf("%d", &x);
    if (x < 0) neg = neg + 1;
  } while (x != 0);
  printf("Negative numbers: %d\n", neg);
}
