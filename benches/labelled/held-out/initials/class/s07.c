#include <stdio.h>
#include <ctype.h>

int main()
{
   char typed[200] = "";
   int starts[100], n = 0, letters = 0, gap = 1, a, b;

   printf("Enter a full name: ");
   scanf("%199[^\n]", typed);

   // find where the words begin
   for (a = 0; typed[a]; a++) {
      if (gap && !isspace(typed[a])) starts[n++] = a;
      gap = isspace(typed[a]);
      if (isalpha(typed[a])) letters++;
   }
   if (n == 0) {
      puts("No name given.");
      return 0;
   }
   printf("Tidy name:");
   for (a = 0; a < n; a++) {
      printf(" %c", toupper(typed[starts[a]]));
      for (b = starts[a] + 1; typed[b] && !isspace(typed[b]); b++)
         printf("%c", tolower(typed[b]));
   }
   printf("\nInitials: ");
   for (a = 0; a < n; a++)
      printf("%c.", typed[starts[a]]);
   printf("\nWords: %d\n", n);
   printf("Letters: %d\n", letters);
   return 0;
}
