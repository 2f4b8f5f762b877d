#include <stdio.h>

int main() {
  double h = 0, w = 0;
  do {
    printf("Height in meters: ");
    if (scanf("%lf", &h) != 1) return 1;
    if (h < 0.5 || h > 2.5) printf("Height must be between 0.5 and 2.5!\n");
  } while (h < 0.5 || h > 2.5);
  do {
    printf("Weight in kilograms: ");
    if (scanf("%lf", &w) != 1) return 1;
    if (w < 10 || w > 300) printf("Weight must be beetween 10 and 300!\n");
  } while (w < 10 || w > 300);
  double b = w / (h * h);
  printf("Your BMI is: %.1f\n", b);
  if (b < 18.5) printf("Catagory: underweight\n");
  if (b >= 18.5 && b < 25) printf("Catagory: normal\n");
  if (b >= 25 && b < 30) printf("Catagory: overweight\n");
  if (b >= 30) printf("Catagory: obese\n");
  return 0;
}
