#include <stdio.h>

int main(){
    int a = 1, b = 0;
    while (a != 0 && scanf("%d", &a) > 0) {
        if (a < 0) { b++; }
    }
    printf("Negative numbers: %d\n", b);
    return 0;
}
