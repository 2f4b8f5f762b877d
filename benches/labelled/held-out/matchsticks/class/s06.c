#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int remaining;

void player_turn(void) {
   int n, bad;
   do {
      printf("Sticks left: %d\n", remaining);
      printf("Your move (1-3): ");
      if (scanf("%d", &n) != 1) exit(1);
      bad = n < 1 || n > 3 || n > remaining;
      if (bad) printf("You cannot take that many.\n");
   } while (bad);
   remaining -= n;
   if (!remaining) printf("You took the last stick. You win!\n");
}

void computer_turn(void) {
   int n = (rand() % 3) + 1;
   while (n > remaining) n--;
   remaining -= n;
   printf("Computer takes %d.\n", n);
   if (!remaining) printf("Computer took the last stick. You lose!\n");
}

int main(void) {
   srand(time(NULL));
   printf("How many sticks (5-30)? ");
   scanf("%d", &remaining);
   if (remaining >= 5 && remaining < 30) {
      while (remaining) {
         player_turn();
         if (remaining) computer_turn();
      }
   } else {
      printf("The game needs 5 to 30 sticks.\n");
   }
   return 0;
}
