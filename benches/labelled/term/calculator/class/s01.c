#include <stdio.h>
int main(){
  char buf[80],c;
  int n1,n2,cnt=0;
  while(1){
    printf("Enter a calculation (q to quit):");
    fgets(buf,80,stdin);
    if(buf[0]=='q') break;
    if(sscanf(buf,"%d %c %d",&n1,&c,&n2)<3) printf("Error: expected number operater number\n");
    else if(c=='+'){ printf("Result: %d\n",n1+n2); cnt++; }
    else if(c=='-'){ printf("Result: %d\n",n1-n2); cnt++; }
    else if(c=='*'){ printf("Result: %d\n",n1*n2); cnt++; }
    else if(c=='/'&&n2!=0){ printf("Result: %.2f\n",(double)n1/n2); cnt++; }
    else if(c=='%'&&n2!=0){ printf("Result: %d\n",n1%n2); cnt++; }
    else if(c=='/'||c=='%') printf("Error: Divison by zero\n");
    else printf("Error: Unknown operater %c\n",c);
  }
  printf("Calculations Done: %d\n",cnt);
  return 0;
}
