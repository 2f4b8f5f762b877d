#include <stdio.h>
#include <ctype.h>
int main(){
    char a[200],b[200];
    int t=0,p=0;
    for(;;){
        int i,n=0,same=1;
        printf("Enter text (blank line to stop) ");
        if(!fgets(a,200,stdin)||a[0]=='\n') break;
        for(i=0;a[i]&&a[i]!='\n';i++)
            if(isalnum(a[i])) b[n++]=tolower(a[i]);
        a[i]=0;
        for(i=0;i<n;i++)
            if(b[i]!=b[n-1-i]) same=0;
        if(same) printf("'%s' is a palindrom.\n",a);
        else printf("'%s' is not a palindrom.\n",a);
        p+=same;
        t++;
    }
    printf("Palindroms found: %d of %d\n",p,t);
    return 0;
}
