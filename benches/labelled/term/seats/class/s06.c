#include<stdio.h>
int main(){
    int s[5][6]={0},c,i,j,f;
    while(1){
        printf("1 Book, 2 Cancel, 3 Show, 0 Quit\nchoice: ");
        if(scanf("%d",&c)!=1||c==0) break;
        if(c==3){
            f=20;
            for(i=1;i<5;i++){
                printf("Row %d:",i);
                for(j=1;j<6;j++){
                    if(s[i][j]){printf(" X");f--;}
                    else printf(" .");
                }
                printf("\n");
            }
            printf("Free Seats: %d\n",f);
        }
        else if(c==1||c==2){
            printf("Row and seat: ");
            scanf("%d%d",&i,&j);
            if(i<1||j<1||i>4||j>5) printf("No such seat!\n");
            else if(c==1){
                if(s[i][j]) printf("That seat is taken\n");
                else printf("Booked row %d, seat %d.\n",i,j);
                s[i][j]=1;
            }
            else{
                if(s[i][j]) printf("Canceled row %d, seat %d.\n",i,j);
                else printf("That seat is not booked\n");
                s[i][j]=0;
            }
        }
        else printf("Unkown choice.\n");
    }
    printf("Good bye.\n");
}
