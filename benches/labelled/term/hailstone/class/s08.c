#include <stdio.h>

int main(void)
{
   long h = 0, pk;
   int len = 0;
   printf("Starting number: "); scanf("%ld", &h);
   if (!(h > 0 && h <= 1000000)) {
      printf("The number must be from 1 to 1000000.\n");
      return 0;
   }
   pk = h;
   printf("Sequence:\n");
   do {
      printf("%ld", h);
      len += 1;
      if (len % 10) printf(" "); else printf("\n");
      h = (h % 2 == 0) ? h / 2 : 3 * h + 1;
      pk = h > pk ? h : pk;
   } while (h != 1);
   printf("%ld\n", h);
   printf("Length: %d\n", len + 1);
   printf("Peak: %ld\n", pk);
   return 0;
}
