#include <stdio.h>
int main()
{
int a[26]={0};
int c,i,t=0,max=0,w=0;
printf("Enter text:\n");
while((c=getchar())!=-1)
{
if(c>='a'&&c<='z')
{a[c-'a']++;
t++;}
}
if(t==0)
printf("No letters found.\n");
else
{
for(i=0;i<=25;i++)
{
if(a[i]>0) printf("%c: %d (%.1f%%)\n",'a'+i,a[i],a[i]*100.0/t);
if(a[i]>max) w=i;
}
printf("Total letters: %d\n",t);
printf("Most common: %c\n",'a'+w);
}
return 0;
}
