#include <stdio.h>

int main(void) {
    int a, b = 0;
    int sum(void) {
        return a + b; /* those of main */
    }
    scanf("%d %d", &a, &b);
    printf("%d\n", sum());
    return 0;
}
