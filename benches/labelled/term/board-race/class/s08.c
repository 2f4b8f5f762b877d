#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int from[4] = {4, 9, 13, 18};
int to[4] = {11, 15, 6, 10};

int main(void)
{
   int L, T, s = 0, t = 0, k, d;
   printf("Track length (20-60): "); scanf("%d", &L);
   printf("Turns allowed: "); scanf("%d", &T);
   if (L < 20 || L > 60 || T < 0) {
      printf("Invalid settings.\n");
      return 0;
   }
   srand(time(NULL));
   while (t < T && s < L) {
      d = rand() % 6 + 1;
      s = s + d > L ? L : s + d;
      printf("Turn %d: rolled %d, now on square %d\n", ++t, d, s);
      for (k = 0; k < 4; k++)
         if (s == from[k]) {
            s = to[k];
            if (k < 2) printf("Ladder! Climb to square %d\n", s);
            else printf("Snake! Slide to square %d\n", s);
         }
   }
   if (s >= L) printf("Finished in %d turns.\n", t);
   else printf("Out of turns, %d squares short.\n", L - s);
   return 0;
}
