#include <stdio.h>

int main(){
    int n;
    printf("Number: ");
    scanf("%d", &n);
    int sum = 0;
    while (n){
        int last = n % 10;
        sum += last;
        n = (n - last) / 10;
    }
    printf("Sum of digits: %d\n", sum);
    return 0;
}
