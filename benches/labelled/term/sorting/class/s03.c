#include <stdio.h>
int main()
{
   int A[20], N, i, j, run = 0, flag = 0;
   printf("How many numbers (1-20)? ");
   scanf("%i", &N);
   if (N < 1 || 20 < N) {
      printf("Bad count.\n");
      return 0;
   }
   printf("Enter the numbers: ");
   for (i = 0; i < N; ++i)
      scanf("%d", &A[i]);
   for (i = 0; i < N; ++i)
      for (j = 0; j < N; ++j)
         if (A[i] > A[j]) {
            int T = A[j];
            A[j] = A[i];
            A[i] = T;
         }
   printf("Sorted:");
   for (i = 0; i < N; ++i)
      printf(" %d", A[i]);
   float M = A[N / 2];
   printf("\nMedian: %.1f\nDuplicates:", M);
   for (i = 1; i < N; ++i) {
      if (A[i] == A[i - 1]) run++;
      else run = 0;
      if (run == 1) {
         printf(" %d", A[i]);
         flag = 1;
      }
   }
   if (!flag) printf(" none");
   printf("\n");
   return 0;
}
