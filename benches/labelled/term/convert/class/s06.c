#include <stdio.h>
int main()
{
   int answer = -1;
   int loops = 0;
   double n = 0;
   printf("1) Miles to km\n2) Pounds to kg\n");
   printf("3) Fahrenheit to Celsius\n");
   printf("0) Quit\n");
   while (answer)
   {
      printf("Choice: ");
      scanf("%d", &answer);
      loops++;
      if (answer > 0 && answer <= 3)
      {
         printf("Value: ");
         scanf("%lf", &n);
      }
      if ((answer == 1 || answer == 2) && n < 0)
         printf("Cannot be negative.\n");
      else if (answer == 1)
         printf("%.2f mi = %.2f km\n", n, n * 1.609344);
      else if (answer == 2)
         printf("%.2f lb = %.2f kg\n", n, n / 0.453592);
      else if (answer == 3)
         printf("%.1f F = %.1f C\n", n, (n - 32) * 5 / 9);
      else if (answer != 0)
         printf("Unknown option.\n");
   }
   printf("Conversions done: %d\n", loops);
   return 0;
}
