#include <stdio.h>
#include <string.h>
#include <ctype.h>
int main(int argc, char *argv[]){
    char str[300]="";
    int i, k=0;
    if(argc!=2 || (strcmp(argv[1],"encode") && strcmp(argv[1],"decode"))){
        printf("usage: ./rle encode|decode\n");
        return 1;
    }
    printf("Enter a Line : ");
    fgets(str,300,stdin);
    if(argv[1][0]=='e'){
        printf("encoded: ");
        for(i=0; str[i] && str[i]!='\n'; i++){
            k++;
            if(str[i]!=str[i+1]){ printf("%d%c",k,str[i]); k=0; }
        }
    }
    else{
        printf("decoded: ");
        for(i=0; str[i] && str[i]!='\n'; i++){
            if(isdigit(str[i])) k=k*10+str[i]-48;
            else while(k>0){ printf("%c",str[i]); k--; }
        }
    }
    printf("\n");
    return 0;
}
