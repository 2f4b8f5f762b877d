#include <stdio.h>
#define FLAG 3.5
#define NEAR 1.8
#define FAR 1.2

double meter(double d) {
  if (d <= 2) return FLAG;
  if (d <= 10) return FLAG + (d - 2) * NEAR;
  return FLAG + (8 * NEAR + (d - 10) * FAR);
}

int isDay(int h) { return h >= 6 && h <= 21; }

double bagCost(int b) {
  if (b == 0) return 0;
  return 0.75 * (b - 1);
}

void row(char *name, double v) { printf("%-17s%7.2f\n", name, v); }

int main() {
  double d;
  int h, b;
  printf("Distance in km: ");
  scanf("%lf", &d);
  printf("Hour of pickup (0-23): ");
  scanf("%d", &h);
  printf("Number of bags: ");
  scanf("%d", &b);
  if (d > 0 && h >= 0 && h < 24 && b >= 0) {
    double extra = isDay(h) ? 0 : meter(d) / 4;
    puts("\n--- RECEIPT ---");
    row("Distance fare:", meter(d));
    row("Night surcharge:", extra);
    row("Luggage:", bagCost(b));
    row("Total:", meter(d) + extra + bagCost(b));
  } else {
    puts("Invalid trip.");
  }
}
