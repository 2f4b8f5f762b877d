#include <stdio.h>

int main(){
    int num = 0, cnt = 0;
    for (scanf("%d", &num); num != 0; scanf("%d", &num))
        if (num < 0) ++cnt;
    printf("Negative numbers: %d\n", cnt)
    return 0;
}
