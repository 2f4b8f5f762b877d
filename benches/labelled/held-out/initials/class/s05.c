#include <stdio.h>
#include <ctype.h>
int main(){
    char s[200]="",w[100][200];
    int i=0,j,n=0,cnt=0;
    printf("Enter a full name: ");
    fgets(s,200,stdin);
    while(s[i]!='\0'){
        if(isspace(s[i])){ i++; continue; }
        j=0;
        while(s[i]!='\0'&&!isspace(s[i])){
            char ch=tolower(s[i++]);
            if(ch>='a'&&ch<'z') cnt++;
            w[n][j++]=ch;
        }
        w[n][j]='\0';
        w[n][0]=toupper(w[n][0]);
        n++;
    }
    if(n<1){ printf("No name given.\n"); return 0; }
    printf("Tidy name: %s",w[0]);
    for(i=1;i<n;i++) printf(" %s",w[i]);
    printf("\nInitials: ");
    for(i=0;i<n;i++) printf("%c.",w[i][0]);
    printf("\nWords: %d\nLetters: %d\n",n,cnt);
    return 0;
}
