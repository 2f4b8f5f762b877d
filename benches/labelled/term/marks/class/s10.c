#include <stdio.h>

int valid(int m)
{
   return m > 0 && m <= 100;
}

int main(void)
{
   int m, c = 0, b = 0;
   double t = 0.0;
   while (1) {
      printf("Enter a mark (-1 to finish): ");
      scanf("%d", &m);
      if (m == -1)
         break;
      if (valid(m)) {
         t += m;
         ++c;
         if (m >= b) b = m;
      } else
         printf("Invalid mark, must be between 0 and 100.\n");
   }
   if (c != 0) {
      char l;
      t = t / c;
      if (t < 40) l = 'F';
      else if (t < 50) l = 'D';
      else if (t < 60) l = 'C';
      else if (t < 70) l = 'B';
      else l = 'A';
      printf("Number of marks: %d\nMean mark: %.2f\n", c, t);
      printf("Best mark: %d\nGrade: %c\n", b, l);
   } else
      printf("No marks entered.\n");
   return 0;
}
