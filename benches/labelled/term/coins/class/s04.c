#include <stdio.h>
int sizes[4] = {1, 5, 10, 25};
char *label[4][2] = {{"penny", "pennies"}, {"nickel", "nickels"},
                     {"dime", "dimes"}, {"quarter", "quarters"}};
int main()
{
   int p, m, i, used = 0;
   printf("Price in cents: ");
   scanf("%d", &p);
   printf("Paid in cents: ");
   scanf("%d", &m);
   m = m - p;
   if (m < 1) {
      printf("%s\n", m == 0 ? "No change due." : "Not enough money.");
      return 0;
   }
   printf("Change: $%0.2f\n", m / 100.0);
   for (i = 3; i >= 0; i--) {
      if (m >= sizes[i]) {
         int k = m / sizes[i];
         printf("%d %s\n", k, label[i][k > 1]);
         used++;
         m = m % sizes[i];
      }
   }
   printf("Total: %d coin", used);
   if (used > 1) printf("s");
   printf("\n");
   return 0;
}
