#include<stdio.h>
int main()
{
char a[100]="";
int x=0,up=0,lo=0,di=0,sp=0,no=0;
printf("Password: ");
fgets(a,100,stdin);
while(a[x]!='\n' && a[x]!='\0')
{
if(a[x]>='A' && a[x]<='Z') up++;
if(a[x]>='a' || a[x]<='z') lo++;
if(a[x]>='0' && a[x]<='9') di++;
if(a[x]==' ') sp++;
x++;
}
if(x<8)
{ printf("Must have at least 8 characters.\n"); no++; }
if(up==0)
{ printf("Needs an uppercase letter.\n"); no++; }
else if(di==0)
{ printf("Needs a digit.\n"); no++; }
if(lo==0)
{ printf("Needs a lowercase letter.\n"); no++; }
if(sp!=0)
{ printf("Must not contain spaces.\n"); no++; }
if(no==0) printf("Password accepted.\n");
else printf("Password rejected. Rules failed: %d\n",no);
return 0;
}
