// lab 4
#include <stdio.h>
int main() {
   int N, cnt = 0, flag;
   printf("Enter n (2-1000): ");
   scanf("%d", &N);
   if (!(N > 1 && N <= 1000)) {
      printf("Invalid number.\n");
      return 0;
   }
   printf("Primes up to %d:\n", N);
   for (int x = 2; x <= N; ++x) {
      flag = 1;
      for (int y = 2; y * y < x; ++y)
         if (x % y == 0) flag = 0;
      if (flag == 1) {
         ++cnt;
         printf("%4d", x);
         if (cnt % 10 == 0) printf("\n");
      }
   }
   if (cnt % 10) printf("\n");
   printf("Count: %d\nFactors: %d", cnt, N);
   char sign = '=';
   int y = 2;
   do {
      if (N % y) ++y;
      else {
         printf(" %c %d", sign, y);
         sign = 'x';
         N /= y;
      }
   } while (N > 1);
   printf("\n");
}
