#include <stdio.h>
#include <math.h>
int main(){
  double x,y,z,half;
  printf("Enter three sides : ");
  scanf("%lf %lf %lf",&x,&y,&z);
  if(x>0&&y>0&&z>0){
    if(x+y>z&&y+z>x&&x+z>y){
      if(x!=y&&y!=z&&x!=z) printf("Kind: Scalene\n");
      else if(x==y&&x==z) printf("Kind: Equilateral\n");
      else printf("Kind: Isoceles\n");
      half=(x+y+z)/2;
      printf("Perimiter: %.2f\n",half*2);
      printf("Area: %.2f\n",sqrt(half*(half-x)*(half-y)*(half-z)));
    }
    else printf("Not a triangle!\n");
  }
  else printf("Sides must be positive\n");
  return 0;
}
