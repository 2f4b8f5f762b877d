#include <stdio.h>
int main(){
  int c=9,k=0;
  double v;
  printf("1. Miles to km\n2. Pounds to kg\n3. Farenheit to Celcius\n0. Quit\n");
  while(c!=0){
    printf("choice: ");
    scanf("%d",&c);
    if(c==1||c==2||c==3){
      printf("value: ");
      scanf("%lf",&v);
      k++;
      if(c==3) printf("%.1lf F = %.1lf C\n",v,(v-32)*5/9);
      else if(v<0){
        printf("Can not be negative!\n");
        k--;
      }
      else if(c==2) printf("%.2lf lb = %.2lf kg\n",v,v*0.453592);
      else printf("%.2lf mi = %.2lf km\n",v,v*1.609344);
    }
    else if(c!=0) printf("Unkown option\n");
  }
  printf("Conversions done: %d.\n",k);
}
