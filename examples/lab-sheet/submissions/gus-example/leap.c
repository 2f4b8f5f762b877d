#include <stdio.h>

int main(){
    int yr = 0;
    printf("Year: ");
    scanf("%d", &yr);
    if (yr % 4) printf("%d is a common year\n", yr);
    else printf("%d is a leap year\n", yr);
    return 0;
}
