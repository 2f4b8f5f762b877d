#include <stdio.h>
#include <ctype.h>
char text[200];

int test(void)
{
   char w[200];
   int k, len = 0;
   for (k = 0; text[k]; k++)
   {
      if (text[k] == '\n') text[k] = 0;
      if (text[k] == 0) break;
      if (isalnum(text[k])) w[len++] = toupper(text[k]);
   }
   for (k = 0; k < len / 2 - 1; k++)
      if (w[k] != w[len - k - 1])
         return 0;
   return 1;
}

int main(void)
{
   int good = 0, seen;
   for (seen = 0; ; seen++)
   {
      printf("Enter text (blank line to stop): ");
      if (!fgets(text, sizeof(text), stdin) || *text == '\n') break;
      int r = test();
      good += r;
      printf("\"%s\" %s a palindrome.\n", text, r ? "is" : "is not");
   }
   printf("Palindromes found: %d of %d\n", good, seen);
   return 0;
}
