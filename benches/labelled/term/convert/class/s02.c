#include <stdio.h>

double toKm(double m) { return m * 1.609344; }
double toKg(double p) { return p * 0.453592; }
double toC(double f) { return 5 / 9 * (f - 32); }

int menu(void)
{
  int m;
  printf("Choice: ");
  scanf("%d", &m);
  while (m < 0 || m > 3) {
    printf("Unknown option.\nChoice: ");
    scanf("%d", &m);
  }
  return m;
}

int main(void)
{
  int m, times = 0;
  puts("1) Miles to km\n2) Pounds to kg\n3) Fahrenheit to Celsius\n0) Quit");
  while ((m = menu()) != 0) {
    double in;
    printf("Value: ");
    scanf("%lf", &in);
    if (m == 3)
      printf("%.1f F = %.1f C\n", in, toC(in));
    else if (in < 0) {
      puts("Cannot be negative.");
      continue;
    } else if (m == 1)
      printf("%.2f mi = %.2f km\n", in, toKm(in));
    else
      printf("%.2f lb = %.2f kg\n", in, toKg(in));
    times++;
  }
  printf("Conversions done: %d\n", times);
  return 0;
}
