#include <stdio.h>

int main()
{
   int num, x[31], p;
   printf("Number of days: ");
   scanf("%d", &num);
   if (num < 1 || num > 31) {
      printf("The number of days must be 1 to 31.\n");
      return 0;
   }
   double all = 0;
   for (p = 1; p <= num; p++) {
      printf("Temperature on day %d: ", p);
      scanf("%d", &x[p-1]);
      all += x[p-1];
   }
   printf("Mean: %.2f\n", all / num);

   int least = x[0], most = x[0];
   for (p = 0; p < num; p++) {
      if (least > x[p]) least = x[p];
      if (most < x[p]) most = x[p];
   }
   printf("Range: %d (from %d to %d)\n", most - least, least, most);

   int higher = 0;
   for (p = 0; p < num; p++)
      if (x[p] >= all / num) higher++;
   printf("Days above the mean: %d\n", higher);

   int going = 1, longest = 1;
   for (p = 1; p < num; p++) {
      if (x[p] > x[p-1]) going++;
      if (going > longest) longest = going;
   }
   printf("Longest rise: %d days\n", longest);
   return 0;
}
