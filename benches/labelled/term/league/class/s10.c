#include <stdio.h>
#include <string.h>
int main(){
    char nm[21][40];
    int pl[21], pt[21], c=0, b=0, x, y, z;
    printf("Enter name, wins, draws and loses (END to finish)\n");
    while(c<20 && scanf("%39s",nm[c])==1 && strcmp(nm[c],"END")!=0){
        scanf("%d %d %d",&x,&y,&z);
        pl[c]=x+y+z;
        pt[c]=x*3+y;
        if(pt[c]>pt[b]) b=c;
        c++;
    }
    if(c==0) printf("No teams entered\n");
    else{
        printf("Team         played points\n");
        for(x=0;x<c;x++) printf("%-12s %6d %6d\n",nm[x],pl[x],pt[x]);
        printf("Leader : %s with %d points.\n",nm[b],pt[b]);
    }
    return 0;
}
