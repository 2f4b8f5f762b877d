#include <stdio.h>

int valid(double km, int hr, int bg)
{
   if (km <= 0) return 0;
   if (hr < 1 || hr > 23) return 0;
   if (bg < 0) return 0;
   return 1;
}

int main(void)
{
   double km, a = 0, b = 0, c = 0;
   int hr, bg;
   printf("Distance in km: "); scanf("%lf", &km);
   printf("Hour of pickup (0-23): "); scanf("%d", &hr);
   printf("Number of bags: "); scanf("%d", &bg);
   if (valid(km, hr, bg) == 0) {
      printf("Invalid trip.\n");
      return 0;
   }
   if (km > 10) { a = (km - 10) * 1.2; km = 10; }
   if (km > 2) a += (km - 2) * 1.8;
   a += 3.5;
   if (!(hr > 5 && hr < 22)) b = a * .25;
   if (bg) c = (bg - 1) * .75;
   printf("\n--- RECEIPT ---\n");
   printf("Distance fare:   %7.2f\n", a);
   printf("Night surcharge: %7.2f\n", b);
   printf("Luggage:         %7.2f\n", c);
   printf("Total:           %7.2f\n", a + b + c);
   return 0;
}
