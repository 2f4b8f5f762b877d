#include <stdio.h>

int main(){
    int y;
    printf("Year: ");
    scanf("%d", &y);
    if (y % 4 != 0 || (y % 100 == 0 && y % 400 != 0)){
        printf("%d is a common year\n", y);
    } else {
        printf("%d is a leap year\n", y);
    }
    return 0;
}
