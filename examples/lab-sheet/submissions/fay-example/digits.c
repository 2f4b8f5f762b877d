#include <stdio.h>

int main(){
    int a, b = 0;
    printf("Number: ");
    scanf("%d", &a);
    while (a >= 10) { b = b + a % 10; a = a / 10; }
    printf("Sum of digits: %d\n", a + b);
    return 0;
}
