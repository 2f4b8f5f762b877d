#include <stdio.h>

int main(){
    int a;
    printf("Year: ");
    scanf("%d", &a);
    if (a % 400 == 0) { printf("%d is a leap year\n", a); }
    else if (a % 100 == 0) { printf("%d is a common year\n", a); }
    else if (a % 4 == 0) { printf("%d is a leap year\n", a); }
    else { printf("%d is a common year\n", a); }
    return 0;
}
