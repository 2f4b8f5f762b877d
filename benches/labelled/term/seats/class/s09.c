#include <stdio.h>

int main(void)
{
   int m[4][5] = {{0}}, spare = 20, k, y, x;
   for (;;) {
      printf("1 Book, 2 Cancel, 3 Show, 0 Quit\nChoice: ");
      if (scanf("%d", &k) < 1 || !k) break;
      if (k == 1 || k == 2) {
         printf("Row and seat: "); scanf("%d %d", &y, &x);
         y--; x--;
         if (y < 0 || y > 3 || x < 0 || x > 4) { printf("No such seat.\n"); continue; }
      }
      switch (k) {
      case 1:
         if (m[y][x]) { printf("That seat is taken.\n"); break; }
         m[y][x] = 1; spare--;
         printf("Booked row %d seat %d.\n", y + 1, x + 1);
         break;
      case 2:
         if (!m[y][x])
            printf("That seat is not booked.\n");
         else
            printf("Cancelled row %d seat %d.\n", y + 1, x + 1);
            m[y][x] = 0;
            spare++;
         break;
      case 3:
         for (y = 0; y < 4; y++) {
            printf("Row %d:", y + 1);
            for (x = 0; x < 5; x++) printf(m[y][x] ? " X" : " .");
            printf("\n");
         }
         printf("Free seats: %d\n", spare);
         break;
      default: printf("Unknown choice.\n");
      }
   }
   printf("Goodbye.\n");
   return 0;
}
