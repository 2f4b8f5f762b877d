#include <math.h>
#include <stdio.h>
#include <stdbool.h>

bool fits(double u, double v, double w)
{
  return u + v >= w;
}

int main(void)
{
  double u, v, w;
  printf("Enter three sides: ");
  scanf("%lf %lf %lf", &u, &v, &w);
  bool positive = u > 0 && v > 0 && w > 0;
  if (!positive) {
    puts("Sides must be positive.");
    return 0;
  }
  if (!fits(u, v, w) || !fits(v, w, u) || !fits(w, u, v)) {
    puts("Not a triangle.");
    return 0;
  }
  int pairs = (u == v) + (v == w) + (u == w);
  switch (pairs) {
    case 0: puts("Kind: scalene"); break;
    case 1: puts("Kind: isosceles"); break;
    default: puts("Kind: equilateral");
  }
  double m = (u + v + w) / 2;
  printf("Perimeter: %.2f\n", 2 * m);
  printf("Area: %.2f\n", sqrt(m * (m - u) * (m - v) * (m - w)));
  return 0;
}
