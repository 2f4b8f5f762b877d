#include <stdio.h>

int main(void) {
    int a = 0, b = 0;
    printf("First: ");
    scanf("%d", &a);
    printf("Second: ");
    scanf("%d", &b);
    printf("The sum is %d\n", a + b);
    return 0;
}
