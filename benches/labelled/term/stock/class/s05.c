#include <stdio.h>
#include <string.h>
char nm[5][30];
int qt[5],c;
int find(char s[]){
  for(int i=0;i<c;i++) if(strcmp(nm[i],s)==0) return i;
  return -1;
}
int main(){
  char op[30],s[30];
  int x,p;
  printf("Comands: add, take, list, quit\n");
  while(1){
    printf("> ");
    if(scanf("%s",op)!=1||strcmp(op,"quit")==0) break;
    if(strcmp(op,"add")==0){
      scanf("%s %d",s,&x);
      p=find(s);
      if(p==-1&&c<5){ p=c++; strcpy(nm[p],s); }
      if(p==-1) printf("Stock is full!\n");
      else{ qt[p]+=x; printf("%s: %d in stock\n",s,qt[p]); }
    }else if(strcmp(op,"take")==0){
      scanf("%s %d",s,&x);
      p=find(s);
      if(p==-1) printf("No such item\n");
      else if(qt[p]<x) printf("Not enought in stock.\n");
      else{ qt[p]-=x; printf("%s: %d in stock\n",s,qt[p]); }
    }else if(strcmp(op,"list")==0){
      x=0;
      for(p=0;p<c;p++){ printf("%-10s %4d\n",nm[p],qt[p]); x+=qt[p]; }
      printf("Total Units: %d\n",x);
    }else printf("Unkown command.\n");
  }
  printf("Goodbye!\n");
}
