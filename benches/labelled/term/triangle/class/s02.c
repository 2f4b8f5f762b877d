#include <stdio.h>

int main() {
    int a = 0, b = 0, c = 0;
    printf("Enter three sides: ");
    scanf("%d %d %d", &a, &b, &c);
    printf("Kind: triangle\n");
    printf("Perimeter: %d\n", a + b + c);
    //dont know the formula
    return 0;
}
