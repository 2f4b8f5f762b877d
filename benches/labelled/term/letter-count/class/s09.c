#include<stdio.h>
int main(){
    int f[26]={0},t=0,m=0,x,i;
    printf("Enter Text:\n");
    x=getchar();
    while(x!=EOF){
        if(x>=65&&x<=90) x=x+32;
        if(x>=97&&x<=122){ f[x-97]++; t++; }
        x=getchar();
    }
    if(t<1){
        printf("No letters found!\n");
        return 0;
    }
    for(i=0;i<26;i++)
        if(f[i]!=0) printf("%c: %d (%.1f%%)\n",i+97,f[i],f[i]*100.0/t);
    for(i=1;i<26;i++)
        if(f[i]>f[m]) m=i;
    printf("Total Letters: %d\n",t);
    printf("Most comon: %c\n",m+97);
}
