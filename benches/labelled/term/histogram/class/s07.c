#include <stdio.h>
int lo[5] = {0, 20, 40, 60, 80};
int hi[5] = {19, 39, 59, 79, 100};
int tally[5];
int main(void)
{
   int val, k, seen = 0, top = 0;
   printf("Enter marks (0-100), -1 to finish:\n");
   while (scanf("%d", &val) == 1 && val != -1) {
      for (k = 0; k < 5; k++)
         if (val >= lo[k] && val <= hi[k])
            break;
      if (k == 5)
         printf("Ignored: %d\n", val);
      else {
         ++seen;
         if (++tally[k] > top)
            top = tally[k];
      }
   }
   if (!seen) {
      printf("No marks entered.\n");
      return 0;
   }
   for (k = 0; k < 5; k++) {
      printf("%d-%d |", lo[k], hi[k]);
      val = tally[k];
      while (val-- > 0)
         printf("*");
      printf(" (%d)\n", tally[k]);
   }
   printf("Marks counted: %d\nLongest bar: %d\n", seen, top);
   return 0;
}
