#include <stdio.h>
/* adds minutes on to a time */
int main(){
    int hours, minutes, added = 0, pm = 0;
    printf("Start time (hh:mm): ");
    scanf("%d:%d", &hours, &minutes);
    if((hours > 23) || (hours < 0) || (minutes > 59) || (minutes < 0)){
        printf("Invalid time.\n");
    }
    printf("Minutes to add: ");
    scanf("%d", &added);
    if(added < 0){
        printf("Minutes cannot be negative.\n");
        return 0;
    }
    minutes = minutes + added;
    while(minutes > 59){
        minutes = minutes - 60;
        hours++;
    }
    hours = hours % 24;
    printf("24-hour time: %02d:%02d\n", hours, minutes);
    if(hours >= 12){ pm = 1; hours = hours - 12; }
    if(hours == 0){ hours = 12; }
    if(pm == 1){ printf("12-hour time: %d:%02d PM\n", hours, minutes); }
    else{ printf("12-hour time: %d:%02d AM\n", hours, minutes); }
    return 0;
}
