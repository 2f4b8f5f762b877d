#include<stdio.h>
int main()
{
   int d,f,i,pos;
   printf("Days in the month: ");
   scanf("%d",&d);
   if(d!=28&&d!=29&&d!=30&&d!=31)
   { printf("A month has 28 to 31 days.\n"); return 0; }
   printf("First weekday (1=Mon, 7=Sun): ");
   scanf("%d",&f);
   if(f<1||f>7)
   { printf("The weekday must be 1 to 7.\n"); return 0; }
   printf("\n Mo Tu We Th Fr Sa Su\n");
   pos=1;
   while(pos<f)
   { printf("   "); pos++; }
   for(i=1;i<d;i++)
   {
      if(pos>7)
      { printf("\n"); pos=1; }
      printf("%3d",i);
      pos++;
   }
   printf("\n");
   return 0;
}
