// maths quiz
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int roll() { return rand() % 9 + 1; }

int main() {
   int total = 0, points = 0, given;
   srand(time(NULL));
   printf("How many questions (1-10)? ");
   while (scanf("%d", &total) == 1 && (total <= 0 || total > 10))
      printf("Out of range.\nHow many questions (1-10)? ");

   for (int no = 1; no <= total; no++) {
      int top = roll();
      int bottom = roll();
      printf("Question %d: %d + %d = ", no, top, bottom);
      scanf("%d", &given);
      if (given != top + bottom)
         printf("Wrong, the answer is %d.\n", top + bottom);
      else
         printf("Correct!\n");
         points++;
   }
   printf("Score: %d out of %d (%d%%)\n", points, total, (100 * points) / total);
   return 0;
}
