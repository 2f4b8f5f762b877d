#include <stdio.h>
int main() {
    int w, h;
    char c;
    printf("Width: ");
    scanf("%d", &w);
    printf("Height: ");
    scanf("%d", &h);
    printf("Character: ");
    scanf("%c", &c);
    for (int i = 0; i < h; i++)
        printf("*");
    printf("\n");
    return 0;
}
