#include <stdio.h>
int main()
{
   int h,m,x,all;
   printf("Start time (hh:mm): ");
   scanf("%d:%d",&h,&m);
   if(h<0||m<0||h>=24||m>=60)
   {
      printf("Invalid time.\n");
      return 0;
   }
   printf("Minutes to add: ");
   scanf("%d",&x);
   if(x<0)
   {
      printf("Minutes cannot be negative.\n");
      return 0;
   }
   all=x+m+h*60;
   if(all>=1440)
      all=all-1440;
   h=all/60;
   m=all-h*60;
   printf("24-hour time: %02d:%02d\n",h,m);
   if(all<720)
      printf("12-hour time: %d:%02d AM\n",h==0?12:h,m);
   else
      printf("12-hour time: %d:%02d PM\n",h==12?12:h-12,m);
   return 0;
}
