#include <stdio.h>
int main(){
   int t;
   printf("Table size (1-12): ");
   scanf("%d", &t);
   while(t < 1 && t > 12){
      printf("Size must be from 1 to 12.\n");
      printf("Table size (1-12): ");
      scanf("%d", &t);
   }
   printf("\n  x |");
   for(int h = 0; h < t; h++){ printf("%4d", h); }
   printf("\n----+");
   for(int d = 0; d < t; d++){ printf("----"); }
   printf("\n");
   for(int m = 1; m <= t; m++){
      int val = 0;
      printf("%3d |", m);
      for(int z = 0; z < t; z++){
         val = val + m;
         printf("%4d", val);
      }
      printf("\n");
   }
   return 0;
}
