#include <stdio.h>
int main()
{
   char str[100];
   char oper;
   int num1, num2, sums = 0;
   printf("Enter a calculation (q to quit): ");
   fgets(str, 100, stdin);
   while (str[0] != 'q')
   {
      int worked = 0;
      if (sscanf(str, "%d %c %d", &num1, &oper, &num2) != 3)
         printf("Error: expected number operator number.\n");
      else if (oper == '/' && num2 == 0)
         printf("Error: division by zero.\n");
      else
      {
         worked = 1;
         if (oper == '+') printf("Result: %d\n", num1 + num2);
         else if (oper == '-') printf("Result: %d\n", num1 - num2);
         else if (oper == '*') printf("Result: %d\n", num1 * num2);
         else if (oper == '/') printf("Result: %.2f\n", (double) num1 / num2);
         else if (oper == '%') printf("Result: %d\n", num1 % num2);
         else
         {
            printf("Error: unknown operator %c.\n", oper);
            worked = 0;
         }
      }
      sums = sums + worked;
      printf("Enter a calculation (q to quit): ");
      fgets(str, 100, stdin);
   }
   printf("Calculations done: %d\n", sums);
   return 0;
}
