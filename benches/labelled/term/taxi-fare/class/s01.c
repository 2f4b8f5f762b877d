#include<stdio.h>
int main(){
    double k,f,n=0,l=0;
    int h,b;
    printf("Distance in Km: ");
    scanf("%lf",&k);
    printf("Hour of pick-up (0-23): ");
    scanf("%d",&h);
    printf("Number of bags: ");
    scanf("%d",&b);
    if(k<=0||b<0||h>23||h<0){
        printf("Invalid trip!\n");
    }
    else{
        if(k<=2) f=3.5;
        else if(k<=10) f=3.5+1.8*(k-2);
        else f=3.5+(14.4+1.2*(k-10));
        if(h<=5||h>21) n=f/4;
        if(b>=2) l=0.75*(b-1);
        printf("\n--- RECIEPT ---\n");
        printf("Distance fare:   %7.2f\n",f);
        printf("Night surcharge: %7.2f\n",n);
        printf("Lugage:          %7.2f\n",l);
        printf("Total:           %7.2f\n",f+n+l);
    }
    return 0;
}
