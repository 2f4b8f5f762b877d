/* password checker */
#include <stdio.h>
#include <stdbool.h>
#include <string.h>

int main(void)
{
   char str[150] = "";
   bool no_cap = true, no_low = true, no_num = true, blank = false;
   int n, j, fails = 0;

   printf("Password: ");
   scanf("%149[^\n]", str);
   n = strlen(str);
   for (j = 1; j < n; j++)
   {
      char ch = str[j];
      if (ch == ' ') blank = true;
      if (ch >= '0' && ch <= '9') no_num = false;
      if (ch >= 'a' && ch <= 'z') no_low = false;
      if (ch >= 'A' && ch <= 'Z') no_cap = false;
   }
   if (n < 8)  { fails += 1; printf("Must have at least 8 characters.\n"); }
   if (no_cap) { fails += 1; printf("Needs an uppercase letter.\n"); }
   if (no_low) { fails += 1; printf("Needs a lowercase letter.\n"); }
   if (no_num) { fails += 1; printf("Needs a digit.\n"); }
   if (blank)  { fails += 1; printf("Must not contain spaces.\n"); }

   if (fails != 0) printf("Password rejected. Rules failed: %d\n", fails);
   else printf("Password accepted.\n");
   return 0;
}
