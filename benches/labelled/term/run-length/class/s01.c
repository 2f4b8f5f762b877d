#include <stdio.h>
#include <string.h>
char w[256];

void enc(){
  int start=0;
  printf("Encoded: ");
  for(int e=1;e<=strlen(w);e++)
    if(w[e]!=w[start]){
      printf("%d%c",e-start,w[start]);
      start=e;
    }
}
void dec(){
  int v=0;
  printf("Decoded: ");
  for(int e=0;e<strlen(w);e++){
    if(w[e]<'0'||w[e]>'9'){
      for(int q=1;q<=v;q++) putchar(w[e]);
      v=0;
    }
    else v=v*10+(w[e]-'0');
  }
}
int main(int argc,char**argv){
  if(argc!=2||(strcmp(argv[1],"decode")!=0&&strcmp(argv[1],"encode")!=0)){
    printf("Usage: rle encode|decode\n");
    return 1;
  }
  printf("Enter a line: ");
  scanf("%255s",w);
  if(strcmp(argv[1],"encode")==0) enc();
  else dec();
  printf("\n");
  return 0;
}
