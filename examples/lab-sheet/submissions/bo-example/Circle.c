#include <stdio.h>
int main() {
  double r, area, around;
  printf("Radius: ");
  scanf("%lf", &r);
  area = 3.141592653589793 * r * r;
  around = 3.141592653589793 * r * 2;
  printf("Area: %.2lf\n", area);
  printf("Circumference: %.2lf\n", around);
}
