#include <stdio.h>
#include <string.h>
char names[6][20];
int stock[6];
int last;
int lookup(char *n) {
   int i = 0;
   strcpy(names[last], n);
   while (strcmp(names[i], n) != 0) i++;
   return i;
}
int main() {
   char choice[20], n[20];
   int many, i;
   printf("Commands: add, take, list, quit\n");
   while (1) {
      printf("> ");
      if (scanf("%s", choice) != 1 || strcmp(choice, "quit") == 0) {
         printf("Goodbye.\n");
         return 0;
      } else if (strcmp(choice, "take") == 0) {
         scanf("%s %d", n, &many);
         i = lookup(n);
         if (i == last) printf("No such item.\n");
         else {
            stock[i] -= many;
            if (stock[i] < 0) printf("Not enough in stock.\n");
            else printf("%s: %d in stock\n", n, stock[i]);
         }
      } else if (strcmp(choice, "add") == 0) {
         scanf("%s %d", n, &many);
         i = lookup(n);
         if (i == 5) printf("Stock is full.\n");
         else {
            if (i == last) last++;
            stock[i] += many;
            printf("%s: %d in stock\n", n, stock[i]);
         }
      } else if (strcmp(choice, "list") == 0) {
         int total = 0;
         for (i = 0; i < last; i++) {
            printf("%-10s %4d\n", names[i], stock[i]);
            total++;
         }
         printf("Total units: %d\n", total);
      } else printf("Unknown command.\n");
   }
}
