#include <stdio.h>
#include <ctype.h>

int largest(int v[])
{
   int at = 0, q;
   for (q = 1; q < 26; q++)
      if (v[q] >= v[at]) at = q;
   return at;
}

int main(void)
{
   int v[26] = {0}, n = 0, q, c;
   printf("Enter text:\n");
   while ((c = fgetc(stdin)) != EOF)
      if (isalpha(c)) { v[toupper(c) - 'A']++; n++; }
   if (!n) { printf("No letters found.\n"); return 0; }
   for (q = 0; q < 26; q++)
      if (v[q]) printf("%c: %d (%.1f%%)\n", 'a' + q, v[q], v[q] * 100.0 / n);
   printf("Total letters: %d\n", n);
   printf("Most common: %c\n", 'a' + largest(v));
   return 0;
}
