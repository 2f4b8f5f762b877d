#include <stdio.h>
#include <stdlib.h>
#include <time.h>

char *direction(int diff) {
   if (diff == 0) return "ok";
   return diff > 0 ? "up" : "down";
}

int main() {
   int lock[3], a, b, c, round;
   srand(time(NULL));
   for (a = 0; a < 3; a++) lock[a] = rand() % 6 + 1;
   printf("Crack the code: 3 digits from 1 to 6.\n");
   for (round = 1; round <= 5; round++) {
      printf("Try %d: ", round);
      scanf("%d %d %d", &a, &b, &c);
      if (!(a > 0 && a < 7 && b > 0 && b < 7 && c > 0 && c < 7)) {
         printf("Digits must be 1 to 6.\n");
         round--; // free go
         continue;
      }
      a -= lock[0];
      b -= lock[1];
      c -= lock[2];
      if (!a && !b && !c) {
         printf("Unlocked on try %d!\n", round);
         break;
      }
      printf("Hint: %s %s %s\n", direction(a), direction(b), direction(c));
   }
   if (round > 5)
      printf("Locked out. The code was %d %d %d.\n", lock[0], lock[1], lock[2]);
   return 0;
}
