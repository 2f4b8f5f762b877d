#include <stdio.h>
#include <ctype.h>
int main(){
    char p[100]="";
    int i,u=0,l=0,d=0,s=0,f=0;
    printf("Password: ");
    fgets(p,100,stdin);
    for(i=0;p[i]&&p[i]!='\n';i++){
        if(isupper(p[i])) u=1;
        if(islower(p[i])) l=1;
        if(isdigit(p[i])) d=1;
        if(p[i]==' ') s=1;
    }
    if(i<8){ printf("Must have atleast 8 charaters.\n"); f++; }
    if(!u){ printf("Needs a uppercase letter.\n"); f++; }
    if(!l){ printf("Needs a lowercase letter\n"); f++; }
    if(!d){ printf("Needs a digit\n"); f++; }
    if(s){ printf("Must not contain spaces!\n"); f++; }
    if(f) printf("Password rejected, rules failed: %d\n",f);
    else printf("Password accepted!\n");
    return 0;
}
