#include <stdio.h>

void heading(int w)
{
    int c = 0;
    printf("\n  x |");
    while (c < w) printf("%4d", ++c);
    printf("\n----+");
    while (c-- > 0) printf("----");
    printf("\n");
}

int main(void)
{
    int w, good = 0;
    printf("Hello! Let's practise multiplication.\n");
    while (!good) {
        printf("How far should the grid go, between 1 and 12? ");
        scanf("%d", &w);
        good = w >= 1 && w <= 12;
        if (!good) printf("Oops, I can only do 1 up to 12, have another go.\n");
    }
    heading(w);
    for (int cell = 0; cell < w * w; cell++) {
        int y = cell / w + 1, x = cell % w + 1;
        if (x == 1) printf("%3d |", y);
        printf("%4d", x * y);
        if (x == w) printf("\n");
    }
    return 0;
}
