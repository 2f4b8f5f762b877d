#include <stdio.h>
int main(){
    int len[13]={0,31,28,31,30,31,30,31,31,30,31,30,31};
    int dd,mm,yy,n,left=0;
    printf("Enter a date (day, month, year): ");
    scanf("%d %d %d",&dd,&mm,&yy);
    if(yy%400==0||(yy%4==0&&yy%100!=0)) len[2]=29;
    if(yy>=1&&mm>=1&&mm<=12&&dd>=1&&dd<=len[mm]){
        printf("%02d/%02d/%d is a valid date!\n",dd,mm,yy);
        n=dd;
        for(int i=1;i<=12;i++){
            if(i<mm) n+=len[i];
            left+=len[i];
        }
        printf("Day of the Year: %d\n",n);
        printf("Days remaning: %d\n",left-n);
    }
    else printf("%02d/%02d/%d is NOT a valid date\n",dd,mm,yy);
    return 0;
}
