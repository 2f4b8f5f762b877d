#include <stdio.h>

int main(){
    int n, a, b = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &a);
        if (a > b) { b = a; }
    }
    printf("%d\n", b);
    return 0;
}
