#include<stdio.h>
int main()
{
int sz,p,q;
printf("Table size (1-12): ");
scanf("%d",&sz);
if(sz>12 || sz<1)
{
    printf("Size must be from 1 to 12.\nTable size (1-12): ");
    scanf("%d",&sz);
}
printf("\n  x |");
for(p=1;p<=sz;p++) printf("%4d",p);
printf("\n----+");
for(p=1;p<=4*sz;p++) printf("-");
printf("\n");
for(p=1;p<=sz;p++)
{
    printf("%3d |",p);
    for(q=1;q<=sz;q++) printf("%4d",q*p);
    printf("\n");
}
return 0;
}
