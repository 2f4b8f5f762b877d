#include <stdio.h>
int main(){
int n,t[40],s=0,big,small,ab=0,len=1,l=1,i=0;
double m;
printf("Number of days: ");
scanf("%d",&n);
if(n<=0||n>31){
  printf("The number of days must be 1 to 31.\n");
  return 0;}
while(i<n){
  printf("Temperature on day %d: ",i+1);
  scanf("%d",&t[i]);
  s+=t[i++];}
m=s/n;
big=small=t[0];
for(i=0;i<n;i++){
  if(t[i]>m)ab++;
  if(t[i]>big)big=t[i];
  else if(t[i]<small)small=t[i];
  if(i&&t[i]>t[i-1])l++;
  else l=1;
  if(l>len)len=l;}
printf("Mean: %.2f\n",m);
printf("Range: %d (from %d to %d)\n",big-small,small,big);
printf("Days above the mean: %d\n",ab);
printf("Longest rise: %d days\n",len);
return 0;}
