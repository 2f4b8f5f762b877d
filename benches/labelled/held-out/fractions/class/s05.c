#include <stdio.h>

int top, bottom;

void cancel_and_print()
{
  int f;
  for (f = 2; f <= bottom; f++) {
    if (top % f == 0 && bottom % f == 0) {
      top = top / f;
      bottom = bottom / f;
    }
  }
  if (bottom == 1) printf("%d\n", top);
  else printf("%d/%d\n", top, bottom);
}

int main()
{
  int t1, b1, t2, b2;
  printf("First fraction (a/b): ");
  scanf("%d/%d", &t1, &b1);
  printf("Second fraction (a/b): ");
  scanf("%d/%d", &t2, &b2);
  if (b1 < 1 || b2 < 1) {
    puts("Denominators must be positive.");
    return 0;
  }
  top = t1*b2 + t2*b1;
  bottom = b1*b2;
  printf("Sum: ");
  cancel_and_print();
  top = t1*t2;
  bottom = b1*b2;
  printf("Product: ");
  cancel_and_print();
  if (t1*b2 > t2*b1) puts("The first fraction is larger.");
  else if (t1*b2 == t2*b1) puts("The fractions are equal.");
  else puts("The second fraction is larger.");
  return 0;
}
