#include <stdio.h>

int main(){
    int num = 0, tot = 0;
    printf("Number: ");
    scanf("%d", &num);
    for (long unit = 1; unit <= num; unit *= 10)
        tot += num / unit % 10;
    printf("Sum of digits: %d\n", tot);
    return 0;
}
